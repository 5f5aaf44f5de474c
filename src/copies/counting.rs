//! Gives one form to the loops that only repeat: `for (i = 1; i <= n; i++)` becomes
//! `for (i = 0; i < n; i++)` if its body has no use for `i`.

use super::program::{LOOP, Statement};
use super::tree::Tree;

pub fn count_from_zero(statements: &mut [Statement]) {
    for at in 1..statements.len() {
        if only_repeats_from_one(statements, at) {
            statements[at - 1].tree.children[1].label = "0";
            statements[at].tree.children[0].label = "<";
        }
    }
}

fn only_repeats_from_one(statements: &[Statement], at: usize) -> bool {
    let (start, header) = (&statements[at - 1].tree, &statements[at].tree);
    let (LOOP, [condition]) = (header.label, header.children.as_slice()) else {
        return false;
    };
    let ("<=", [counter, _]) = (condition.label, condition.children.as_slice()) else {
        return false;
    };
    let with_one = |operator| Tree::binary(operator, counter.clone(), Tree::leaf("1"));
    if counter.name().is_none() || *start != with_one("=") {
        return false;
    }
    let later = statements[at + 1..].iter();
    let body = later.take_while(|it| it.guard.is_some_and(|guard| guard >= at));
    let uses = body.filter(|it| it.tree.names().contains(&counter.label));
    uses.map(|it| &it.tree).eq([&with_one("+=")])
}
