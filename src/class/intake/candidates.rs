//! Lists the programs that one student may mean for each problem, the likeliest first.

use std::cmp::Reverse;

use super::content::{Content, Source};
use super::merits::Merits;
use super::owned_file::OwnedFile;
use super::problems::Problems;
use super::program::Project;

use crate::base::names::natural;
use crate::class::Sent;
use crate::class::candidate::{Candidate, Faults, Merit};
use crate::model::{Skipped, Task, Text, Verdict, text};

/// Of one student's programs for one problem, so many are built.
const MOST_BUILT: usize = 5;
const MOST_NAMEABLE: usize = 50;

/// The fields of a [`Sender`](crate::class::Sender) that its files decide.
pub struct Listed {
    pub work: Vec<Sent>,
    pub untried: Vec<Skipped>,
    pub nameable: Vec<Candidate>,
}

/// `shared` holds the headers that lie among the students' files and are nobody's.
pub fn list<'a>(
    files: &[&'a OwnedFile<'a>],
    shared: &[&'a OwnedFile<'a>],
    problems: &Problems,
    options: &super::Options,
) -> Listed {
    let project = Project::new(files.iter().chain(shared).copied());
    let (mut mains, mut unplaced) = (vec![Vec::new(); problems.count()], Vec::new());
    for (at, (file, code)) in project.files.iter().enumerate() {
        let problem = || problem_in_path(file, problems).or_else(|| problems.read_by(&code.bytes));
        let may_be_main = matches!(file.found.content, Content::Source(_)) && !code.is_given;
        match may_be_main.then(problem) {
            Some(Some(problem)) => mains[problem].push(at),
            Some(None) if code.outline.is_program && project.users(at).next().is_none() => {
                unplaced.push(leftover(file, problems));
            }
            _ => {}
        }
    }
    for (mains, given) in mains.iter_mut().zip(options.given) {
        // A changed copy of a given file is her program only if she has no other.
        let is_her_own = |&at: &usize| given.named(project.files[at].0.name()).is_none();
        if mains.iter().any(is_her_own) {
            mains.retain(is_her_own);
        }
    }
    let sent = mains
        .iter()
        .enumerate()
        .map(|(problem, mains)| match mains[..] {
            _ if problems.task(problem) == Task::Answers => answers(files, problem, problems)
                .map_or_else(
                    || excuse(files, problem, problems),
                    |it| Sent::Programs(vec![it]),
                ),
            [] => excuse(files, problem, problems),
            _ => Sent::Programs(ranked(&project, mains, problem, problems)),
        });
    let untried = files.iter().filter(|file| may_hide_a_program(file));
    unplaced.extend(untried.map(|file| leftover(file, problems)));
    let is_named = |&at: &usize| {
        let (file, code) = project.files[at];
        !code.is_header && options.is_named(&file.found.shown)
    };
    let named = (0..project.files.len())
        .filter(is_named)
        .take(MOST_NAMEABLE);
    let mut listed = Listed {
        work: sent.collect(),
        untried: unplaced.into_iter().flatten().collect(),
        nameable: named
            .flat_map(|at| candidates(&project, at, project.programs(at)))
            .collect(),
    };
    let programs = listed.work.iter_mut().flat_map(Sent::candidates_mut);
    for program in programs.chain(&mut listed.nameable) {
        super::own_data::attach(program, files, options.languages);
    }
    listed
}

/// All the answer files of the last attempt, as one candidate.
fn answers(files: &[&OwnedFile], problem: usize, problems: &Problems) -> Option<Candidate> {
    let own = files.iter().filter_map(|file| match &file.found.content {
        Content::Answer(bytes)
            if problem_in_path(file, problems).or(problems.answered()) == Some(problem) =>
        {
            Some((file, bytes))
        }
        _ => None,
    });
    let (last, _) = own.clone().max_by_key(|(file, _)| &file.attempt)?;
    let own = own.filter(|(file, _)| file.attempt == last.attempt);
    Some(Candidate {
        language: crate::model::Submission::ANSWERS.into(),
        files: own
            .clone()
            .map(|(file, bytes)| crate::model::SourceFile {
                name: file.own_path.join("/"),
                bytes: bytes.clone(),
            })
            .collect(),
        paths: own.map(|(file, _)| file.found.shown.clone()).collect(),
        data: Vec::new(),
        faults: Vec::new(),
        arrival: last.arrival,
        is_inferred: false,
        attempt: None,
    })
}

fn candidates(
    project: &Project,
    main: usize,
    programs: Vec<super::program::Program>,
) -> Vec<Candidate> {
    let (file, code) = project.files[main];

    let candidate = |(files, paths)| Candidate {
        language: code.language.clone(),
        files,
        paths,
        data: Vec::new(),
        faults: Vec::new(),
        arrival: file.arrival,
        is_inferred: false,
        attempt: None,
    };
    programs.into_iter().map(candidate).collect()
}

fn may_hide_a_program(file: &OwnedFile) -> bool {
    match &file.found.content {
        // Build tools write programs too, but none that reads.
        Content::Source(Source { outline, .. }) => {
            file.is_generated() && outline.is_program && outline.reads_input
        }
        Content::Answer(_) => false,
        _ if file.is_generated() || file.is_receipt => false,
        content => content.is_code() || matches!(content, Content::Hidden | Content::Foreign),
    }
}

fn problem_in_path(file: &OwnedFile, problems: &Problems) -> Option<usize> {
    let mut names = (file.own_path.iter().rev()).chain(file.found.path.iter().rev());
    match problems.count() {
        1 => Some(0),
        _ => file
            .problem
            .or_else(|| names.find_map(|name| problems.named_in(name))),
    }
}

/// Why a file is not graded, should it be no candidate and no part of the program that is.
pub fn leftover(file: &OwnedFile, problems: &Problems) -> Option<Skipped> {
    let list = problems.names().join(", ");
    let reason: Text = match &file.found.content {
        Content::Emptiness => return None,
        _ if let Some(reason) = &file.set_aside => reason.clone(),
        _ if file.is_receipt => text!(
            "it is the platform's receipt; a source counts only if it is attached as a file",
            "este confirmarea platformei; o sursă contează doar dacă este atașată ca fișier",
        ),
        Content::Source(_)
        | Content::Header(_)
        | Content::Data(_)
        | Content::TooMuchData
        | Content::Other
        | Content::Foreign
            if file.is_generated() =>
        {
            text!(
                "it is in a folder of build products; the source belongs outside it",
                "se află într-un dosar creat la compilare; sursa trebuie să fie în afara lui",
            )
        }
        Content::Source(_)
            if problem_in_path(file, problems)
                .is_some_and(|at| problems.task(at) == Task::Answers) =>
        {
            text!(
                "this problem takes no program; hand in the answers, such as 1.out",
                "la această problemă nu se trimite programul, ci răspunsurile, de exemplu 1.out"
            )
        }
        Content::Source(code) if file.student.is_some() && !code.is_given => text!(
            "it does not say which problem it solves; name the file after one of these: {list}",
            "nu arată ce problemă rezolvă; dă-i fișierului unul dintre numele: {list}",
        ),
        content => content.reason(file.name()),
    };
    Some(Skipped {
        path: file.found.shown.clone(),
        reason,
    })
}

/// The file that best explains why a student has no program for a problem.
fn excuse(files: &[&OwnedFile], problem: usize, problems: &Problems) -> Sent {
    let may_be_it = |file: &&&OwnedFile| {
        let read = || problems.read_by(&file.found.content.code()?.bytes);
        let is_header = matches!(file.found.content, Content::Header(_));
        match problem_in_path(file, problems).or_else(read) {
            Some(own) => own == problem,
            None => {
                !is_header
                    && file
                        .found
                        .content
                        .code()
                        .is_none_or(|it| it.outline.is_program)
            }
        }
    };
    let excuses = files.iter().filter(may_be_it).filter_map(|file| {
        let verdict = match file.found.content {
            Content::Refused(verdict, _) if !file.is_generated() => verdict,
            Content::Foreign if !file.is_generated() => Verdict::NotJudged,
            _ => Verdict::NotSubmitted,
        };
        let weight = (
            verdict == Verdict::NotJudged,
            file.found.content.is_code(),
            !file.is_receipt && !file.is_generated(),
            &file.attempt,
        );
        Some((weight, verdict, leftover(file, problems)?))
    });
    let best = excuses.max_by_key(|(weight, ..)| *weight);
    best.map_or(Sent::Nothing, |(_, verdict, file)| {
        Sent::Unusable(verdict, file)
    })
}

fn ranked(
    project: &Project,
    mains: &[usize],
    problem: usize,
    problems: &Problems,
) -> Vec<Candidate> {
    let (file, code) = (
        |at: usize| project.files[at].0,
        |at: usize| project.files[at].1,
    );
    let merits = Merits::new(project, mains, problem, problems);
    let mut ranked: Vec<(Faults, usize)> =
        mains.iter().map(|&at| (merits.faults(at), at)).collect();
    let sort = |ranked: &mut Vec<(Faults, usize)>| {
        ranked.sort_by_cached_key(|(faults, at)| {
            Reverse((Candidate::rank(faults), natural(&file(*at).found.shown)))
        });
    };
    sort(&mut ranked);
    // An editor saves the selected lines as a file of their own in order to run them.
    let text =
        |&(_, at): &(Faults, usize)| String::from_utf8_lossy(&code(at).bytes).trim().to_owned();
    let texts: Vec<String> = ranked.iter().take(MOST_BUILT).map(text).collect();
    for ((faults, _), own) in ranked.iter_mut().zip(&texts) {
        let is_excerpt = texts
            .iter()
            .any(|other| other != own && other.contains(own));
        faults.extend(is_excerpt.then_some(Merit::NoExcerpt));
    }
    sort(&mut ranked);

    let mut all = Vec::new();
    for (place, (faults, at)) in ranked.into_iter().enumerate() {
        // What looks like a test or a part, but reads and is used by nothing, may be misread.
        let stands_alone = code(at).outline.reads_input
            && !faults.contains(&Merit::Latest)
            && project.users(at).next().is_none();
        let is_rival = Candidate::is_whole(&faults) || stands_alone;
        let programs = match place == 0 || (is_rival && place < MOST_BUILT) {
            true => project.programs(at),
            false => vec![(Vec::new(), vec![file(at).found.shown.clone()])],
        };
        let is_inferred = problem_in_path(file(at), problems).is_none();
        let own = candidates(project, at, programs).into_iter();
        all.extend(own.map(|it| Candidate {
            faults: faults.clone(),
            is_inferred,
            ..it
        }));
    }
    all
}
