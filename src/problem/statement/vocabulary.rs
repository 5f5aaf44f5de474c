//! What the LaTeX commands and environments that statements use mean, those of Polygon included.

use unicode_normalization::UnicodeNormalization;

use super::is_among;

pub const TABLES: &str = "tabular tabular* tabularx longtable";
pub const UNSHOWN: &str = "comment tikzpicture picture";
/// A paragraph ends with each of these.
pub const BLOCKS: &str = "itemize enumerate description center quote figure table example";

const DECLARATIONS: &str = "bf bfseries it itshape em sl tt ttfamily";
/// Commands that show nothing, by the number of their arguments.
const SILENT: [&str; 3] = [
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc normalfont \
     rmfamily sffamily scshape upshape mdseries hline toprule midrule bottomrule addlinespace \
     endhead endfirsthead endfoot noindent indent centering raggedright raggedleft hfill vfill \
     smallskip medskip bigskip newpage clearpage pagebreak nopagebreak maketitle relax protect \
     sloppy displaystyle xspace linewidth textwidth",
    "label vspace hspace cline cmidrule color rowcolor cellcolor phantom usepackage documentclass \
     pagestyle thispagestyle selectlanguage graphicspath",
    "setlength addtolength setcounter addtocounter rule fontsize",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Bold,
    Italic,
    Code,
    /// With the HTML tag's name.
    Tag(&'static str),
}

impl Style {
    /// What goes before and after the text.
    pub fn marks(self, in_html: bool) -> (String, String) {
        let tag = match self {
            Self::Bold if !in_html => return ("**".into(), "**".into()),
            Self::Italic if !in_html => return ("*".into(), "*".into()),
            Self::Bold => "b",
            Self::Italic => "i",
            Self::Code => "code",
            Self::Tag(name) => name,
        };
        (format!("<{tag}>"), format!("</{tag}>"))
    }
}

pub fn style(command: &str) -> Option<Style> {
    Some(match command {
        "textbf" | "bf" | "bfseries" => Style::Bold,
        "emph" | "textit" | "textsl" | "it" | "itshape" | "em" | "sl" => Style::Italic,
        "texttt" | "t" | "tt" | "ttfamily" => Style::Code,
        "sout" => Style::Tag("s"),
        "textsuperscript" => Style::Tag("sup"),
        "textsubscript" => Style::Tag("sub"),
        _ => return None,
    })
}

pub fn is_declaration(command: &str) -> bool {
    is_among(command, DECLARATIONS)
}

/// `None` if the command shows something.
pub fn silent_arguments(command: &str) -> Option<usize> {
    SILENT.iter().position(|list| is_among(command, list))
}

/// How many of its first arguments are not text.
pub fn settings_before_text(command: &str) -> usize {
    match command {
        "href" | "textcolor" | "colorbox" | "parbox" | "raisebox" | "scalebox" | "rotatebox" => 1,
        "multicolumn" | "multirow" | "resizebox" => 2,
        _ => 0,
    }
}

pub fn environment_arguments(name: &str) -> usize {
    match name {
        "tabular" | "longtable" | "array" | "minipage" | "multicols" | "subfigure" => 1,
        "tabular*" | "tabularx" | "wrapfigure" | "wraptable" => 2,
        _ => 0,
    }
}

pub fn replacement(command: &str) -> Option<&'static str> {
    Some(match command {
        "InputFile" => "\n\n## Input\n\n",
        "OutputFile" => "\n\n## Output\n\n",
        "Interaction" => "\n\n## Interaction\n\n",
        "Scoring" => "\n\n## Scoring\n\n",
        "Subtasks" => "\n\n## Subtasks\n\n",
        "Constraints" => "\n\n## Constraints\n\n",
        "Example" => "\n\n## Example\n\n",
        "Examples" => "\n\n## Examples\n\n",
        "Explanation" | "Explanations" => "\n\n## Explanation\n\n",
        "Note" => "\n\n## Note\n\n",
        "Notes" => "\n\n## Notes\n\n",
        "par" => "\n\n",
        "newline" | "linebreak" => "\n",
        "quad" | "qquad" | "enspace" | "space" => " ",
        "dots" | "ldots" | "cdots" | "textellipsis" => "…",
        "textbackslash" => "&#92;",
        "textunderscore" => "&#95;",
        "textless" => "&lt;",
        "textgreater" => "&gt;",
        "textbar" => "|",
        "textasciitilde" => "~",
        "textasciicircum" => "^",
        "textendash" => "–",
        "textemdash" => "—",
        "textquotesingle" => "'",
        "textquotedbl" => "\"",
        "aa" => "å",
        "AA" => "Å",
        "ae" => "æ",
        "o" => "ø",
        "O" => "Ø",
        "ss" => "ß",
        "l" => "ł",
        _ => return None,
    })
}

/// With no letter, the accent stands for itself.
pub fn accented(letter: &str, accent: &str) -> String {
    let mark = match accent {
        _ if letter.is_empty() => return accent.to_owned(),
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "u" => '\u{306}',
        "\"" => '\u{308}',
        "H" => '\u{30b}',
        "v" => '\u{30c}',
        _ => '\u{327}',
    };
    letter.chars().chain([mark]).nfc().collect()
}
