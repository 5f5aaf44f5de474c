//! The column `file`: which program counts, and so whose an unmatched file is.

use anyhow::Result;

use super::{Adjustment, Adjustments};
use crate::base::Explain;
use crate::class::intake;
use crate::class::intake::is_meant;
use crate::class::roster::{Directory, Roster};
use crate::class::senders::{Class, Sender, Sent};
use crate::grading::choice::Candidate;
use crate::model::text;

impl Adjustments {
    pub fn files(&self) -> Vec<String> {
        self.rows
            .iter()
            .filter_map(|row| row.file.clone())
            .collect()
    }

    /// All that decides which programs are graded, and as whose.
    pub fn choices(&self) -> Vec<(&str, Option<usize>, &str)> {
        self.rows
            .iter()
            .filter_map(|row| Some((&*row.student, row.problem, row.file.as_deref()?)))
            .collect()
    }

    /// Before the class meets the roster: a file that only one sender has says who that sender is.
    pub fn name_owners(&self, class: &mut Class, roster: &Roster) {
        for row in &self.rows {
            let Some(file) = &row.file else { continue };
            let mut holders = class.senders.iter_mut().filter(|it| holds(it, file));
            if let (Some(sender), None) = (holders.next(), holders.next()) {
                sender.said_to_be = roster.position_of(&row.student);
            }
        }
    }

    /// A file is looked for among the student's own, then in the whole class, and then beside the
    /// adjustments. It also fails if any row matches no student, so that this costs no waiting.
    pub fn choose_files(&self, class: &mut Class, reading: &intake::Options) -> Result<()> {
        let students = Directory::new(class.senders.iter().map(|it| &it.student));
        for (student, row) in self.resolved(&students)? {
            if let (Some(student), Some(file)) = (student, &row.file) {
                let (problem, program) = self
                    .find(class, student, row, file, reading)
                    .explain(|| self.place(row))?;
                class.senders[student].prefer(problem, program);
            }
        }
        Ok(())
    }

    fn find(
        &self,
        class: &Class,
        student: usize,
        row: &Adjustment,
        file: &str,
        reading: &intake::Options,
    ) -> Result<(usize, Vec<Candidate>)> {
        let (own, beside) = (
            &class.senders[student],
            self.path.with_file_name("").join(file),
        );
        let mut holders = class.senders.iter().filter(|it| holds(it, file));
        let loose;
        let (sender, program) = match (chosen(own, row), holders.next(), holders.next()) {
            (program, ..) if !program.is_empty() => (own, program),
            (_, Some(other), None) => (other, chosen(other, row)),
            _ if beside.exists() => {
                loose = intake::collect(
                    &[beside],
                    &intake::Options {
                        problems: &[],
                        tasks: row
                            .problem
                            .and_then(|at| reading.tasks.get(at..=at))
                            .unwrap_or_default(),
                        roster: None,
                        ..*reading
                    },
                )?;
                let first = loose
                    .senders
                    .iter()
                    .flat_map(|it| it.work[0].to_build())
                    .take(1);
                (own, first.cloned().collect())
            }
            _ => (own, Vec::new()),
        };
        let name = &own.student.name;
        let paths = std::collections::BTreeSet::from_iter(program.iter().map(|it| &*it.paths[0]));
        let (Some(path), 1) = (paths.first(), paths.len()) else {
            let all = own
                .work
                .iter()
                .flat_map(Sent::candidates)
                .map(|it| &*it.paths[0]);
            let list = Vec::from_iter(
                std::collections::BTreeSet::from_iter(all)
                    .into_iter()
                    .take(10),
            )
            .join(", ");
            anyhow::bail!(text!(
                "{file} is not one source of {name}'s ({list}), nor a file beside this one. Give its path as the report shows it",
                "{file} nu este o singură sursă a elevului {name} ({list}) și nici un fișier de lângă acesta. Scrieți calea așa cum apare în raport"
            ));
        };
        let listed = sender
            .work
            .iter()
            .position(|sent| sent.candidates().iter().any(|it| it.paths[0] == *path));
        let problem = row.problem.or(listed).ok_or_else(|| {
            text!(
                "name the problem that {file} solves",
                "scrieți ce problemă rezolvă {file}"
            )
        })?;
        Ok((problem, program))
    }
}

/// A bare name such as `main.cpp` must not reach a classmate's file, so only the download's own
/// name may be left out.
fn holds(sender: &Sender, file: &str) -> bool {
    let mut before = sender
        .spares
        .iter()
        .filter_map(|it| it.paths[0].strip_suffix(file));
    before.any(|it| it.is_empty() || it.ends_with('/') && sender.download.starts_with(it))
}

fn chosen(sender: &Sender, row: &Adjustment) -> Vec<Candidate> {
    let meant = |it: &&Candidate| {
        row.file
            .as_ref()
            .is_some_and(|file| is_meant(&it.paths[0], file))
    };
    sender.spares.iter().filter(meant).cloned().collect()
}
