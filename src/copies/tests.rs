use proptest::prelude::*;

use super::*;

const LANGUAGES: [&str; 5] = ["cpp", "pascal", "python", "rust", "javascript"];

fn traits(language: &str, text: &str) -> Vec<u64> {
    Profile::of(&Source::new(crate::language::built_in(language), text)).traits
}

fn main_with(body: &str) -> Vec<u64> {
    traits(
        "cpp",
        &format!("int main() {{ int n, s; cin >> n; {body} cout << s; }}"),
    )
}

#[test]
fn spellings_of_one_loop_have_the_same_traits() {
    let plain = main_with("for (int i = 0; i < n; i++) s += i * 2;");
    for disguise in [
        "long long k = 0; while (n > k) { s = 2 * k + s; k += 1; }",
        "for (size_t i = 0; !(i >= n); i = i + 1) /* add */ { s += (long) i * 2LL; }",
        "const int TWO = 2; for (int i = 0; i < n; ++i) s += i * TWO;",
        "int t = 5; for (int i = 0; i < n; i++) { s += i * 2; if (t > i) t--; cerr << t; }",
        "for (int i = 0; i < n; i++) { int twice = i * 2; s += twice; }",
        "if (false) cout << n; for (int i = 0; i < n; i++) s += i * 2;",
        "\n#define REP(v, to) for (ll v = 0; \\\n v < (to); v++)\n typedef long ll; REP(j, n) s += j * 2;",
    ] {
        assert_eq!(main_with(disguise), plain, "{disguise}");
    }
}

#[test]
fn a_loop_that_only_repeats_may_count_from_one() {
    let from = |header: &str, body: &str| main_with(&format!("for ({header}; i++) {body};"));
    let (zero, one) = ("i = 0; i < n", "i = 1; i <= n");
    assert_eq!(from(one, "s += s"), from(zero, "s += s"));
    assert_ne!(from(one, "s += i"), from(zero, "s += i"));
    assert_ne!(from(one, "if (s) s += i"), from(zero, "if (s) s += i"));
}

#[test]
fn lines_that_were_moved_into_a_function_keep_their_traits() {
    let plain = main_with("if (n * n > 50) s += n % 7; else s += n / 3; cout << s - n;");
    for (functions, body) in [
        (
            "int part(int k) { if (k * k > 50) return k % 7; return k / 3; }",
            "s += part(n); cout << s - n;",
        ),
        (
            "void show(int a, int b) { cout << a - b; } \
             void add(int k, int &t) { if (k * k > 50) t += k % 7; else t += k / 3; show(t, k); }",
            "add(n, s);",
        ),
    ] {
        let text = format!("{functions} int main() {{ int n, s; cin >> n; {body} cout << s; }}");
        let moved = traits("cpp", &text);
        assert!(plain.iter().all(|it| moved.contains(it)), "{functions}");
    }
}

#[test]
fn a_long_chain_of_functions_or_of_temporaries_is_cut_short() {
    let functions = (0..1500).map(|n| format!("int f{n}(int a) {{ return f{}(a + a); }}", n + 1));
    let temporaries = (0..3000).map(|n| format!("t{} = t{n} + 1;", n + 1));
    for text in [String::from_iter(functions), String::from_iter(temporaries)] {
        let found = traits("cpp", &text).len();
        assert!((1..lexer::MAX_TOKENS).contains(&found));
    }
}

#[test]
fn other_work_has_other_traits() {
    let plain = main_with("for (int i = 0; i < n; i++) s += i * 2;");
    for other in [
        "for (int i = 0; i < n; i++) s += n * 2;",
        "for (int i = 0; i > n; i++) s += i * 2;",
        "for (int i = 0; i < n; i++) s -= i * 2;",
        "for (int i = 0; i < n; i++); s += i * 2;",
    ] {
        assert_ne!(main_with(other), plain, "{other}");
    }
}

#[test]
fn every_language_gives_a_counting_loop_the_same_traits() {
    let plain = traits(
        "c",
        "int main() { for (i = 3; i <= n; i++) s += i; printf(\"%d\", s); }",
    );
    for (language, text) in [
        (
            "pascal",
            "Var i: word; Begin For i := 3 To n Do Inc(s, I); WriteLn(s) End.",
        ),
        (
            "python",
            "i = 3\nwhile i <= n:\n  s += i\n  i += 1\nprint(s)",
        ),
        (
            "rust",
            "fn main() { for i in 3..=n { s += i; } println!(\"{}\", s); }",
        ),
        (
            "javascript",
            "for (let i = 3; i <= n; i++) s += i\nconsole.log(s)",
        ),
    ] {
        assert_eq!(traits(language, text), plain, "{language}");
    }
}

#[test]
fn python_reads_alike_from_any_stream() {
    let from_file = "f = open('a.in')\nn = int(f.readline().strip())\nprint(n * n)\nf.close()";
    assert_eq!(
        traits("python", from_file),
        traits("python", "n = int(input())\nprint(n * n)")
    );
}

#[test]
fn endless_nesting_and_expansion_are_cut_short() {
    let bomb = "#define A B B\n#define B A A\n#define F(x) F(x x)\nF(A)\n";
    for unit in [
        "(", "{", "a+", "a=", "++", "a++", "(a+=", "if(a)", "-", "do ", "def f", bomb,
    ] {
        for language in LANGUAGES {
            let found = traits(language, &unit.repeat(3000)).len();
            assert!(found < lexer::MAX_TOKENS, "{language} {unit}");
        }
    }
}

fn scraps() -> impl Strategy<Value = String> {
    let words = "a b f 0 1 7 ( ) [ ] { } ; , : = += ++ < >> + - ! . ? # \" ' \\ \n \n\t /* é define \
        typedef int vector if else for while do return def function begin end repeat until to in \
        range print class import";
    let words = prop::sample::select(words.split(' ').collect::<Vec<_>>());
    let soup = prop::collection::vec(words, 0..120).prop_map(|words| words.join(" "));
    prop_oneof![4 => soup, 1 => any::<String>()]
}

proptest! {
    #![proptest_config(crate::base::seeded::config(4))]

    #[test]
    fn any_text_has_a_symmetric_score_and_passages_inside_it(a in scraps(), b in scraps()) {
        for language in LANGUAGES {
            let [a, b] = [&a, &b].map(|text| Source::new(crate::language::built_in(language), text));
            let score = |sources: [Source; 2]| compare(&sources, &[], Asked::OfPair).0.pairs.first().map(|pair| pair.score);
            prop_assert_eq!(score([a.clone(), b.clone()]), score([b.clone(), a.clone()]));
            for pair in compare(&[a.clone(), a.clone()], &[], Asked::OfPair).0.pairs {
                prop_assert!((0.0..=1.0).contains(&pair.score));
                for passage in pair.passages {
                    prop_assert!(*passage.a.start() >= 1 && *passage.a.end() <= a.text.lines().count());
                }
            }
            prop_assert!(compare(&[a.clone(), a.clone()], &[a], Asked::OfPair).0.pairs.is_empty());
        }
    }
}
