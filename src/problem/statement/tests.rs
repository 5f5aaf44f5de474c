use std::fs;

use super::*;

fn found(files: &[(&str, &str)]) -> Problem {
    let top = tempfile::tempdir().unwrap();
    for (path, content) in files {
        let path = top.path().join("suma").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    find(
        &crate::problem::folder(&top.path().join("suma")).unwrap(),
        "suma",
    )
    .unwrap()
}

#[test]
fn a_file_is_a_statement_only_if_its_whole_name_says_so() {
    for path in [
        "Enunț.MD",
        "enunt_suma.txt",
        "suma.md",
        "statement/problem.sv.tex",
        "statements/english/problem.html",
    ] {
        assert_eq!(
            found(&[(path, "Add.")]).statement.unwrap().ro.trim(),
            "Add.",
            "{path}"
        );
    }
    for path in [
        "suma.txt",
        "suma-sol.pdf",
        "solutie.md",
        "statement/solution.pdf",
        "sol/suma.pdf",
        "problem.sol.pdf",
    ] {
        let problem = found(&[(path, "%PDF-1.4")]);
        assert!(
            problem.statement.is_none() && problem.attachments.is_empty(),
            "{path}"
        );
    }
    assert_eq!(
        found(&[("SUMA.pdf", "%PDF-1.4")]).attachments[0].path,
        "SUMA.pdf"
    );
}

#[test]
fn the_likeliest_pdf_of_a_statements_folder_is_a_guess() {
    let paths = [
        "enunt/2-suma_enunt.pdf",
        "enunt/2-suma_mgh.pdf",
        "enunt/sol.pdf",
    ];
    let problem = found(&paths.map(|path| (path, "%PDF-1.4")));
    assert_eq!(problem.attachments[0].path, paths[0]);
    assert_eq!(problem.guessed_statements, [paths[0]]);
}

#[test]
fn what_will_not_be_shown_is_named() {
    let text = r"![](a.gif) ![](1.ok) ![](../b.gif) $\nosuch$ $a_i$ vector<int> <script>";
    let problem = found(&[
        ("statement.md", text),
        ("a.gif", "GIF89a"),
        ("../b.gif", "GIF89a"),
        ("1.ok", "7"),
    ]);
    let flaws = flaws(&problem);
    let named = Vec::from_iter(flaws.iter().map(|it| it.en.split('`').nth(1).unwrap()));
    assert_eq!(named, ["<script>", r"\nosuch", "../b.gif", "1.ok"]);
}

#[test]
fn a_row_that_loses_cells_is_named() {
    let table = "| a | b |\n|---|---|\n| $|S|$ | 1 |\n| |S| | 2 |\n\n| not | a | row |";
    let flaws = flaws(&found(&[("statement.md", table)]));
    assert_eq!(flaws.len(), 1, "{flaws:?}");
    assert!(flaws[0].en.starts_with("the row `| |S| | 2 |`"));
}

#[test]
fn a_file_with_only_the_problems_name_is_a_guess() {
    for (path, is_guess) in [
        ("suma.pdf", true),
        ("Suma.ro.md", true),
        ("problem.pdf", false),
        ("enunt_suma.pdf", false),
        ("statement/suma.pdf", false),
    ] {
        let mut problem = found(&[(path, "%PDF-1.4")]);
        assert_eq!(problem.guessed_statements == [path], is_guess, "{path}");
        withhold(&mut problem, path);
        assert!(problem.statement.is_none() && problem.attachments.is_empty());
    }
}

#[test]
fn a_statement_may_be_named_after_its_language_and_an_editorial_is_none() {
    let italian = ("testo/italian.tex", "Somma");
    let editorials = [
        ("testo/editorial/english.tex", "No"),
        ("testo/soluzione_suma_en.tex", "No"),
    ];
    let statement = found(&[italian, editorials[0], editorials[1]])
        .statement
        .unwrap();
    assert_eq!(statement.en.trim(), "Somma");
    let statement = found(&[italian, ("testo/english.tex", "Sum")])
        .statement
        .unwrap();
    assert_eq!([statement.en.trim(), statement.ro.trim()], ["Sum", "Sum"]);
}

#[test]
fn formulas_read_well_as_text() {
    for (tex, text) in [
        (r"1 \le a_i \le 10^{18}", "1 ≤ aᵢ ≤ 10¹⁸"),
        (r"\{-1, 1\}", "{−1, 1}"),
        (r"\frac{n+1}{2}", "(n+1)/2"),
        (r"2^{a+b}", "2^(a+b)"),
        (r"\nosuch", r"$\nosuch$"),
    ] {
        assert_eq!(formula::plain(tex), text);
    }
    assert_eq!(formula::mathml(&"{".repeat(2000), false), None);
    assert!(
        !formula::mathml(r"\text{<b>}", false)
            .unwrap()
            .contains("<b>")
    );
}

#[test]
fn latex_keeps_its_formulas_pictures_and_tables() {
    let latex =
        r"$a~\le b$ \includegraphics[width=2cm]{g} \begin{tabular}{ll}$|s|$&2\\\end{tabular} % no";
    assert_eq!(
        latex::to_markdown(latex, &|_| None),
        "$a~\\le b$ ![](<g>) \n\n<table><tr><td>$|s|$</td><td>2</td></tr></table>\n"
    );
}

#[test]
fn latex_commands_become_markdown_or_their_text() {
    for (latex, markdown) in [
        (
            r"\t{a_b} or \t{NO}",
            "<code>a&#95;b</code> or <code>NO</code>",
        ),
        (
            r"{\Large {\bf big \it one}} \bf{two}",
            "**big *one*** **two**",
        ),
        (r"\textbf{a \emph{b \mbox{c}}}", "**a *b c***"),
        (
            r"\nosuch[x]{one}{two} \LaTeX{} \href{url}{here}",
            "one two LaTeX here",
        ),
        (r"\newcommand{\hero}{Ana}\hero~--- \'e 5\%", "Ana — é 5%"),
        (
            "\\Scoring\nAll.\n\\Note\nNone.",
            "## Scoring\n\nAll.\n\n## Note\n\nNone.",
        ),
        (
            "\\begin{itemize}\n\\item a\n\\item b\n\\end{itemize}\nc",
            "- a\n- b\n\nc",
        ),
        (
            r"\begin{tabular}{p{2cm}l}\toprule\bf a&b\&c\\\bottomrule\end{tabular}",
            "<table><tr><td><b>a</b></td><td>b&amp;c</td></tr></table>",
        ),
        ("a} {b", "a b"),
    ] {
        assert_eq!(latex::to_markdown(latex, &|_| None).trim(), markdown);
    }
    assert_eq!(latex::to_markdown(&"{".repeat(5000), &|_| None), "\n");
}

#[test]
fn examples_are_kept_apart_and_come_only_from_beside_the_statement() {
    let latex = "\\Examples\\exmpfile{a}{b}%\n\\exmp{1 %\n}{2}%\n\\exmpfile{../1.in}{b}";
    let problem = found(&[
        ("statement/problem.tex", latex),
        ("statement/a", "3\r\n"),
        ("statement/b", "6"),
        ("1.in", "secret"),
    ]);
    assert_eq!(
        problem.statement.unwrap().en,
        "## Examples\n\n**Input 1**\n\n```\n3\n```\n\n**Output 1**\n\n```\n6\n```\n\n\
         **Input 2**\n\n```\n1 %\n```\n\n**Output 2**\n\n```\n2\n```\n"
    );
}
