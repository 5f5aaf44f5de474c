//! Makes text that people save, in any editor on any system, read the same as a plain UTF-8 file.

use bytes::Bytes;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::model::SourceFile;

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
/// A few letters fit many encodings. With this hint they are read as Central European.
const COUNTRY: &[u8] = b"ro";

/// The encoding of text that has no byte order mark.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(COUNTRY), Utf8Detection::Allow)
}

/// Always yields some text, in which every line ends in LF.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(detect(bytes), bytes)
}

/// A byte order mark overrules `encoding`.
pub fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    let (text, ..) = encoding.decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    (text.replace("\r\r\n", "\n").replace("\r\n", "\n")).replace('\r', "\n")
}

/// A changed `text` in the encoding of its `original`, so that a source's literals keep their bytes.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let saved_in =
        Encoding::for_bom(original).map_or_else(|| detect(original), |_| encoding_rs::UTF_8);
    saved_in.encode(text).0.into_owned()
}

/// What a program read or wrote, with nothing tidied. UTF-8 keeps its letters beside a stray byte,
/// or if it `is_cut` inside one.
pub fn for_display(mut bytes: &[u8], is_cut: bool) -> String {
    if let Err(error) = str::from_utf8(bytes)
        && is_cut
        && error.error_len().is_none()
    {
        bytes = &bytes[..error.valid_up_to()];
    }
    let lossy = String::from_utf8_lossy(bytes);
    let lost = lossy.matches(char::REPLACEMENT_CHARACTER).count();
    match 2 * lost > lossy.matches(|c: char| !c.is_ascii()).count() {
        true => detect(bytes).decode_without_bom_handling(bytes).0.into(),
        false => lossy.into(),
    }
}

/// A data file as a program on Linux has to find it: UTF-8, with no byte order mark and no CR before an
/// LF. On Windows the same program would see no difference. What is not plain text stays as it is.
pub fn as_plain_text(bytes: Bytes) -> Bytes {
    let text = decode(&bytes);
    let is_text = text
        .chars()
        .all(|it| !it.is_control() || it.is_ascii_whitespace());
    // Such a file may state its own encoding.
    let is_markup = text.starts_with('<');
    match is_text && !is_markup {
        true => text.into(),
        false => bytes,
    }
}

/// A program's files as one text, in their order.
pub fn program_text(files: &[SourceFile]) -> String {
    let texts: Vec<String> = files.iter().map(|file| decode(&file.bytes)).collect();
    texts.join("\n")
}

/// Settings copied from a web page come with no-break spaces, which no parser takes for spaces.
pub fn plain_spaces(settings: &str) -> String {
    settings.replace(['\u{a0}', '\u{202f}'], " ")
}

/// Whether a character could command a terminal, reorder the text around it or hide in it.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{180b}'..='\u{180f}' | '\u{3164}' | '\u{ffa0}')
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// `text` in every Unicode form that an editor offers.
    pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
        let mut forms = Vec::new();
        for line_end in ["\n", "\r\n", "\r\r\n"] {
            let plain = text.replace('\n', line_end);
            let marked = format!("\u{feff}{plain}");
            forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
            forms.extend([marked.into_bytes(), plain.into_bytes()]);
        }
        forms
    }

    #[test]
    fn text_reads_the_same_in_every_form() {
        for text in ["", "7", "// grămadă și țăruș\n\nint n;\n"] {
            for form in saved_forms(text) {
                assert_eq!(decode(&form), text, "{form:?}");
            }
        }
        assert_eq!(decode(b"gr\xE3mad\xE3\ra\r\n\x1a"), "grămadă\na\n");
    }

    #[test]
    fn an_output_is_shown_in_its_own_letters() {
        let shown = |bytes: &[u8]| {
            crate::base::Data::from(bytes.to_vec())
                .excerpt()
                .unwrap()
                .text
        };
        assert_eq!(shown(b"gr\xE3mad\xE3 \xBAi\r\n"), "grămadă şi\r\n");
        assert_eq!(shown(b"gr\xC4\x83\xFF"), "gră\u{fffd}");
        let long = "a".repeat(511);
        assert_eq!(shown(format!("{long}ă").as_bytes()), long);
    }

    #[test]
    fn a_few_letters_in_windows_1250_are_enough() {
        let words = "ă ş Ţ ő Ű Ştefan Ţuţ Mălina Pîrvu ŢĂRANU Győző Szűcs Éva Ürmös páros „da”";
        for first in words.split(' ') {
            for second in words.split(' ').chain([""]) {
                let text = format!("{first};{second}");
                let (bytes, ..) = encoding_rs::WINDOWS_1250.encode(&text);
                assert_eq!(decode(&bytes), text);
            }
        }
    }
}
