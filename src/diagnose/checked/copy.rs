//! A copy of a program with probes added to its main file.

use crate::base::encoding;
use crate::diagnose::Case;
use crate::diagnose::source::Source;
use crate::model::Submission;

pub struct ProbedCopy<'a> {
    case: &'a Case<'a>,
    /// Each with its offset in the text.
    additions: Vec<(usize, String)>,
}

impl<'a> ProbedCopy<'a> {
    pub fn new(case: &'a Case<'a>) -> Self {
        let additions = Vec::new();
        Self { case, additions }
    }

    pub fn source(&self) -> &'a Source<'a> {
        &self.case.source
    }

    pub fn before(&mut self, token: usize, code: String) {
        if let Some(token) = self.source().tokens().get(token) {
            self.additions.push((token.bytes.start, code));
        }
    }

    pub fn after(&mut self, token: usize, code: String) {
        if let Some(token) = self.source().tokens().get(token) {
            self.additions.push((token.bytes.end, code));
        }
    }

    /// Adds the code that probes call. In C, C++ and Pascal every line keeps its number.
    pub fn define(&mut self, code: &str) {
        let source = self.source();
        match source.language() {
            "c" | "cpp" => self.define_in_c(code),
            "pascal" => self.define_in_pascal(code),
            "java" => (self.additions).push((source.texts[0].len(), format!("\n{code}"))),
            _ => self.additions.push((0, code.into())),
        }
    }

    /// After the leading `#include` lines, which a precompiled header may stand for, and before any
    /// macro of the student's.
    fn define_in_c(&mut self, code: &str) {
        let source = self.source();
        let mut starts = (0..source.tokens().len()).filter(|&at| source.starts_line(at));
        if let Some(first) = starts.find(|&at| !source.is(at, "# include <")) {
            let line = source.tokens()[first].line;
            self.before(first, format!("\n{code}#line {line}\n"));
        }
    }

    /// After the `uses` clause, which gains the unit that has a clock.
    fn define_in_pascal(&mut self, code: &str) {
        let source = self.source();
        let code = code.replace('\n', " ");
        let end_of = |at| super::brackets::next(source, at, ";");
        let first = if source.is(0, "program") {
            end_of(0) + 1
        } else {
            0
        };
        if !source.is(first, "uses") {
            return self.before(first, format!("uses sysutils; {code}"));
        }
        if !source.has("sysutils") {
            self.after(first, " sysutils,".into());
        }
        self.after(end_of(first), code);
    }

    pub fn finish(mut self) -> Submission {
        let result = self.case.result;
        let mut files = result.files.clone();
        if !self.additions.is_empty() {
            let text = &self.source().texts[0];
            self.additions.sort_by_key(|(offset, _)| *offset);
            let (mut probed, mut done) = (String::new(), 0);
            for (offset, code) in &self.additions {
                probed.extend([&text[done..*offset], code]);
                done = *offset;
            }
            probed += &text[done..];
            files[0].bytes = encoding::encode_like(&files[0].bytes, &probed).into();
        }
        Submission {
            student: result.student.clone(),
            source: result.source.clone(),
            language: result.language.clone(),
            files,
            data: result.data.clone(),
            choice: None,
        }
    }
}
