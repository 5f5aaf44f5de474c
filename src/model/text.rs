//! Sentences for students, carried in every language until something shows them.

use serde::{Deserialize, Serialize};

/// A human language that cairn speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    En,
    Ro,
}

impl Lang {
    /// By its code, in any letter case.
    pub fn named(code: &str) -> Option<Self> {
        let mut all = [Self::En, Self::Ro].into_iter();
        all.find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ro => "ro",
        }
    }
}

/// One message in English and in Romanian. It may quote a student's output, so whatever shows it
/// must escape it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub en: String,
    pub ro: String,
}

impl Text {
    /// Words that cairn cannot translate, such as those of a teacher's checker.
    pub fn verbatim(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { ro: en.clone(), en }
    }

    /// Such as "1 program" or "20 programs".
    pub fn programs(count: usize) -> Self {
        match count {
            1 => text!("1 program", "1 program"),
            // Romanian puts "de" between a noun and a number that ends in 20 to 99, or in 00.
            _ if count > 0 && !(1..20).contains(&(count % 100)) => {
                text!("{count} programs", "{count} de programe")
            }
            _ => text!("{count} programs", "{count} programe"),
        }
    }

    pub fn then(self, separator: &str, next: Self) -> Self {
        Self {
            en: self.en + separator + &next.en,
            ro: self.ro + separator + &next.ro,
        }
    }

    /// For a clause that has to stand as a sentence.
    pub fn capitalised(self) -> Self {
        let capitalise = |text: String| {
            let mut letters = text.chars();
            let first = letters.next().into_iter().flat_map(char::to_uppercase);
            first.chain(letters).collect()
        };
        Self {
            en: capitalise(self.en),
            ro: capitalise(self.ro),
        }
    }

    /// `None` if there are no parts.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Option<Self> {
        parts
            .into_iter()
            .reduce(|all, part| all.then(separator, part))
    }

    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Ro => &self.ro,
        }
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.en)
    }
}

impl std::error::Error for Text {}

/// A number, perhaps with its unit. `{:#}` writes it as Romanian does, with a decimal comma.
#[derive(Clone, Copy)]
pub struct Decimal<T>(pub T);

impl<T: std::fmt::Display> Decimal<T> {
    pub fn get(&self, lang: Lang) -> String {
        match lang {
            Lang::En => format!("{self}"),
            Lang::Ro => format!("{self:#}"),
        }
    }
}

impl<T: std::fmt::Display> std::fmt::Display for Decimal<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let point = if out.alternate() { "," } else { "." };
        out.write_str(&self.0.to_string().replace('.', point))
    }
}

/// Builds a [`Text`] from an English and a Romanian format string, which capture their variables.
/// Further ones may follow, each as `name = value`.
macro_rules! text {
    ($en:literal, $ro:literal, $($name:ident = $value:expr),+ $(,)?) => {
        match ($(&$value,)+) {
            ($($name,)+) => $crate::model::text!($en, $ro),
        }
    };
    ($en:literal, $ro:literal $(,)?) => {
        $crate::model::Text {
            en: format!($en),
            ro: format!($ro),
        }
    };
}
pub(crate) use text;
