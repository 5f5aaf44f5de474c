//! The cells of a CSV or XLSX file, the same however it was saved.

mod workbook;

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;

use crate::base::encoding::{self, UTF8_BOM};
use crate::base::names::squashed;
use crate::base::{Explain, describe_io, pattern};
use crate::model::{MIB, Text, text};

const MAX_FILE_MIB: u64 = 16;
const MAX_ROWS: usize = 10_000;
const MAX_COLUMNS: usize = 1_000;
/// On a tie the earlier one wins, since commas also occur inside names and numbers.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 1 << 16;
static QUOTED_CELL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)(^|[\t;|,])"(?:[^"]|"")*""#));

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// In rising order of their numbers. None is blank.
    pub rows: Vec<Line>,
    /// What the teacher should know about how the file was read.
    pub notes: Vec<Text>,
    /// A comma ends a cell, so a decimal comma that was typed by hand may have done so too.
    pub is_split_at_commas: bool,
    /// As a spreadsheet saves it where the comma is the decimal sign.
    pub is_split_at_semicolons: bool,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    /// As they were saved, up to the last that is not blank.
    pub cells: Vec<String>,
    /// How many cells were saved, the blank ones at the end included.
    pub saved_cells: usize,
}

impl Line {
    /// Trimmed, and empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// `None` if there is no such column, or the cell is empty.
    pub fn given(&self, column: Option<usize>) -> Option<String> {
        Some(self.cell(column?).to_owned()).filter(|cell| !cell.is_empty())
    }

    pub fn set(&mut self, column: usize, value: String) {
        self.widen(column + 1);
        self.cells[column] = value;
    }

    pub fn insert(&mut self, column: usize) {
        self.widen(column);
        self.cells.insert(column, String::new());
    }

    fn widen(&mut self, width: usize) {
        (self.cells).resize(self.cells.len().max(width), String::new());
    }

    /// The column under the earliest of `headings` that is here. They are [`squashed`].
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        let cells: Vec<_> = self.cells.iter().map(|c| squashed(c)).collect();
        (headings.iter()).find_map(|heading| cells.iter().position(|cell| cell == heading))
    }
}

impl Table {
    pub fn load(path: &Path) -> Result<Self> {
        ensure!(
            !path.is_dir(),
            text!(
                "it is a folder. Name a CSV or XLSX file",
                "este un dosar. Alegeți un fișier CSV sau XLSX"
            )
        );
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_MIB * MIB + 1).read_to_end(&mut bytes))
            .map_err(|error| {
                describe_io(&error).then(". ", text!("Check the path", "Verificați calea"))
            })?;
        ensure!(
            bytes.len() as u64 <= MAX_FILE_MIB * MIB,
            text!(
                "it is larger than {MAX_FILE_MIB} MB. Keep only this class in it",
                "are peste {MAX_FILE_MIB} MB. Păstrați în el doar această clasă"
            )
        );
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut table = match bytes {
            [b'P', b'K', 3, 4, ..] => workbook::read(bytes)?,
            [0xD0, 0xCF, 0x11, 0xE0, ..] => {
                bail!(text!(
                    "it is an old Office file or has a password. Save it as CSV or plain XLSX",
                    "este un fișier Office vechi sau are parolă. Salvați-l ca CSV sau ca XLSX simplu"
                ))
            }
            _ => Self::from_text(&encoding::decode(bytes))?,
        };
        table.drop_margin();
        Ok(table)
    }

    fn from_text(text: &str) -> Result<Self> {
        ensure!(
            !text.contains('\0') && !text.starts_with("%PDF") && !text.starts_with("{\\rtf"),
            text!(
                "it is neither plain text nor a workbook. Save it as CSV or XLSX",
                "nu este nici text simplu, nici registru de calcul. Salvați-l ca CSV sau XLSX"
            )
        );
        let declared = declared_separator(text);
        let separator = declared.unwrap_or_else(|| likeliest_separator(text));
        let mut table = Self {
            is_split_at_commas: separator == b',',
            is_split_at_semicolons: separator == b';',
            ..Self::default()
        };
        for record in records(text, separator).skip(declared.is_some().into()) {
            let record = record.explain(|| {
                text!(
                    "it is not valid CSV. Save it again",
                    "nu este un CSV valid. Salvați-l din nou"
                )
            })?;
            let (start, line) = (record.position()).map_or((0, 1), |at| (at.byte(), at.line()));
            // The reader places a record before the empty lines that lead up to it.
            let rest = text.get(start as usize..).unwrap_or_default();
            let number = line as usize + rest.bytes().take_while(|&byte| byte == b'\n').count();
            let last = record.iter().next_back().unwrap_or_default();
            ensure!(
                !(last.trim().contains('\n') && swallows_the_end(rest, last)),
                text!(
                    "row {number} opens a quotation mark that is never closed. Close or delete it",
                    "rândul {number} deschide ghilimele care nu se mai închid. Închideți-le sau ștergeți-le"
                )
            );
            table.push(number, record.iter().map(String::from).collect())?;
        }
        Ok(table)
    }

    pub fn push(&mut self, number: usize, mut cells: Vec<String>) -> Result<()> {
        let saved_cells = cells.len();
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        check_width(number, cells.len())?;
        if !cells.is_empty() {
            self.rows.push(Line {
                number,
                cells,
                saved_cells,
            });
        }
        ensure!(
            self.rows.len() <= MAX_ROWS,
            text!(
                "it has more than {MAX_ROWS} rows. Keep only this class in it",
                "are peste {MAX_ROWS} de rânduri. Păstrați în el doar această clasă"
            )
        );
        Ok(())
    }

    /// Drops the titles above a header.
    pub fn start_at(&mut self, header: usize) {
        self.rows.drain(..header);
        self.drop_margin();
    }

    fn drop_margin(&mut self) {
        let blanks = |row: &Line| row.cells.iter().take_while(|c| c.trim().is_empty()).count();
        let margin = self.rows.iter().map(blanks).min().unwrap_or(0);
        for row in &mut self.rows {
            row.cells.drain(..margin);
        }
    }

    pub fn row(&self, number: usize) -> Option<&Line> {
        self.rows.get(
            self.rows
                .binary_search_by_key(&number, |row| row.number)
                .ok()?,
        )
    }

    pub fn row_mut(&mut self, number: usize) -> Option<&mut Line> {
        let position = self.rows.binary_search_by_key(&number, |row| row.number);
        self.rows.get_mut(position.ok()?)
    }

    /// A stray separator shifts a row's cells, which would put its grade in another column.
    pub fn check_alignment(&self) -> Result<()> {
        let width = self.rows.first().map_or(0, |header| header.cells.len());
        match self.rows.iter().find(|row| row.cells.len() > width) {
            Some(row) => bail!(text!(
                "row {number} has more cells than the header. Delete the extra ones, or download the \
                 file again",
                "rândul {number} are mai multe celule decât antetul. Ștergeți-le pe cele în plus sau descărcați fișierul din nou",
                number = row.number
            )),
            None => Ok(()),
        }
    }

    /// UTF-8 with commas, which both platforms expect unless told otherwise.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        self.to_text(b',')
    }

    /// For a file of the teacher's own, which her spreadsheet has to open as it did before.
    pub fn to_own_csv(&self) -> Result<Vec<u8>> {
        self.to_text(if self.is_split_at_semicolons {
            b';'
        } else {
            b','
        })
    }

    fn to_text(&self, separator: u8) -> Result<Vec<u8>> {
        let width = self.rows.iter().map(|row| row.cells.len()).max();
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator)
            .terminator(csv::Terminator::CRLF)
            .from_writer(UTF8_BOM.to_vec());
        for row in &self.rows {
            let cells = row.cells.iter().map(String::as_str);
            writer.write_record(cells.chain(std::iter::repeat("")).take(width.unwrap_or(0)))?;
        }
        Ok(writer.into_inner()?)
    }
}

pub fn check_width(row: usize, columns: usize) -> Result<()> {
    ensure!(
        columns <= MAX_COLUMNS,
        text!(
            "row {row} has more than {MAX_COLUMNS} columns. Delete those that are not needed",
            "rândul {row} are peste {MAX_COLUMNS} de coloane. Ștergeți-le pe cele de care nu este nevoie"
        )
    );
    Ok(())
}

/// Whether `field` runs from an opening quotation mark to the very end of `text`.
fn swallows_the_end(text: &str, field: &str) -> bool {
    (text.strip_suffix(&field.replace('"', "\"\""))).is_some_and(|before| before.ends_with('"'))
}

fn records(text: &str, separator: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes())
        .into_records()
}

/// Excel's `sep=;` line.
fn declared_separator(text: &str) -> Option<u8> {
    let line = text.lines().next()?.trim_start_matches('"');
    let (key, value) = line.split_once('=')?;
    (value.bytes().next()).filter(|byte| key.eq_ignore_ascii_case("sep") && byte.is_ascii())
}

/// The one that cuts the most rows into the same number of cells.
fn likeliest_separator(text: &str) -> u8 {
    // What stands between quotation marks is one cell's text, even if it is code full of semicolons.
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let text = &*QUOTED_CELL.replace_all(sample, "${1}x");
    let agreement = |separator: &u8| {
        let mut widths = HashMap::new();
        for record in records(text, *separator).take(SAMPLE_ROWS).flatten() {
            *widths.entry(record.len()).or_insert(0) += usize::from(record.len() > 1);
        }
        widths.into_values().max()
    };
    (SEPARATORS.into_iter().rev().max_by_key(agreement)).unwrap_or(b',')
}
