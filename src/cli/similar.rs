//! `cairn similar`: evidence of copying, for a teacher to weigh.

use std::io::{self};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthChar;

use super::args::SimilarArgs;
use super::console::{self, Console};
use super::{Exit, setup};
use crate::class::intake;
use crate::copies;
use crate::copies::{Asked, Copies, Passage, SimilarPair, Source};
use crate::model::{Labels, Skipped, Submission, Text, text};
use crate::problem;
use crate::report::json;
use crate::report::page::{Line, Page, neutralise};
use crate::report::style::{BOLD, FAINT, PLAIN, WARNING};

const GROUPS_WITH_PASSAGES: usize = 20;
const PASSAGES_SHOWN: usize = 2;
const LINES_SHOWN: usize = 10;

type Program<'a> = (&'a Submission, &'a Source<'a>);

pub fn run(args: &SimilarArgs, console: &Console) -> Result<Exit> {
    let languages = setup::languages(args.config.clone())?;
    let problem = args.problem.as_deref().map(problem::open).transpose()?;
    let given = Vec::from_iter(problem.iter().map(|problem| problem.given.clone()));
    let options = intake::Options {
        given: &given,
        problems: &Vec::from_iter(problem.map(|problem| problem.name)),
        code_page: args.code_page.unwrap_or_default(),
        ..intake::Options::new(&languages)
    };
    let past = intake::Past::read(&args.past, intake::NamedBy::Command, &args.paths, &options)?;
    let class_options = intake::Options {
        not_work: &past.places,
        ..options
    };
    let class = intake::collect(&args.paths, &class_options)?;
    let mut submissions = class.likeliest();
    let (compared, skipped) = (submissions.len(), class.skipped(|_, _| true));
    let mut sources = Source::all(&languages, &submissions);
    for work in past.works {
        sources.push(Source::past(&languages, &work.program));
        submissions.push(work.program);
    }
    past.warnings.iter().for_each(console::warning);
    let mut starter = intake::Starter::read(&args.starter, &options)?.programs;
    starter.extend(given.iter().flat_map(|it| it.as_starter(&languages)));
    let starter = Source::all(&languages, &starter);
    let programs: Vec<Program> = submissions.iter().zip(&sources).collect();
    for Skipped { path, reason } in &skipped {
        let Text { en, ro } = reason;
        console::warning(&text!("{path} is left out: {en}", "{path} este omis: {ro}"));
    }
    ensure!(
        programs.len() > 1,
        text!(
            "there is only one submission, and nothing to compare it with. Give at least two",
            "există o singură soluție, care nu are cu ce să fie comparată. Dați cel puțin două"
        )
    );
    let asked = match sources.len() {
        2 => Asked::OfPair,
        _ => Asked::OfClass,
    };
    let (copies, is_short) = copies::compare(&sources, &starter, asked);
    let groups = copies.groups.iter().map(|it| {
        let students = it.members.iter().map(|&at| &submissions[at].student);
        json::copy_group(it, console.lang, &Vec::from_iter(students))
    });
    let document = json!({
        "format_version": 1,
        "compared": compared,
        "past": submissions.len() - compared,
        "short_problem": is_short,
        "groups": Value::from_iter(groups),
        "pairs": pairs(&submissions, &copies.pairs),
        "skipped": json::skipped(&skipped, console.lang),
    });
    console.report(&document, |page| write(page, &programs, &copies, is_short))?;
    Ok(Exit::Done)
}

fn pairs(submissions: &[Submission], pairs: &[SimilarPair]) -> Value {
    let lines = |lines: &RangeInclusive<usize>| json!([lines.start(), lines.end()]);
    let pairs = pairs.iter().map(|pair| {
        let (a, b) = (&submissions[pair.a], &submissions[pair.b]);
        let passages =
            (pair.passages.iter()).map(|p| json!({ "a": lines(&p.a), "b": lines(&p.b) }));
        json!({
            "a": a.student.full_name(), "a_id": a.student.id, "a_source": a.source,
            "b": b.student.full_name(), "b_id": b.student.id, "b_source": b.source,
            "score": pair.score, "flagged": pair.flagged, "passages": Value::from_iter(passages),
        })
    });
    pairs.collect()
}

fn write(page: &mut Page, programs: &[Program], copies: &Copies, is_short: bool) -> io::Result<()> {
    let lang = page.lang;
    let students = programs.iter().map(|(submission, _)| &submission.student);
    let labels = Labels::among(students.clone());
    let names = Vec::from_iter(students.map(|it| labels.of(it)));
    let heading = |pair: &SimilarPair, members: &[usize]| {
        let mut names = Vec::from_iter(members.iter().map(|&at| &*names[at]));
        let (last, others) = (names.pop().unwrap_or_default(), names.join(", "));
        let style = if pair.flagged { WARNING } else { PLAIN };
        Line::new(style, format!("{:.0}%  ", pair.percent())).and(
            BOLD,
            text!("{others} and {last}", "{others} și {last}").get(lang),
        )
    };
    for (rank, group) in copies.groups.iter().enumerate() {
        let pair = &group.closest;
        page.hang(Line::default(), heading(pair, &group.members))?;
        page.hang(Line::plain("  "), Line::plain(group.words(lang)))?;
        if rank < GROUPS_WITH_PASSAGES {
            let mut longest: Vec<&Passage> = pair.passages.iter().collect();
            longest.sort_by_key(|passage| std::cmp::Reverse(passage.a.clone().count()));
            for passage in longest.into_iter().take(PASSAGES_SHOWN) {
                write_passage(page, &programs[pair.a], &programs[pair.b], passage)?;
            }
        }
    }
    page.gap()?;
    let (compared, count) = (programs.len(), copies.groups.len());
    let summary = text!(
        "Submissions compared: {compared}. Groups that look copied: {count}.",
        "Soluții comparate: {compared}. Grupuri care par copiate: {count}."
    );
    page.say(BOLD, &summary)?;
    // Among short programs the closest pair is chance, and naming it would cast suspicion.
    if !is_short && let Some(next) = copies.pairs.iter().find(|it| !it.flagged) {
        let label = text!(
            "The closest pair not flagged: ",
            "Cea mai apropiată pereche nesemnalată: "
        );
        page.line(
            page.text(PLAIN, &label)
                .then(&heading(next, &[next.a, next.b])),
        )?;
    }
    // A group of identical files has said this among its evidence.
    if is_short && !copies.groups.iter().any(|it| it.is_identical) {
        page.say(BOLD, &copies::on_short_problems())?;
    }
    let caution = text!(
        "Likeness is no proof: honest solutions to a short problem can look alike. Read both \
         programs, and ask the students to explain them.",
        "Asemănarea nu este o dovadă: soluțiile cinstite ale unei probleme scurte pot semăna. \
         Citește ambele programe și cere-le elevilor să le explice."
    );
    page.say(PLAIN, &caution)
}

fn write_passage(page: &mut Page, a: &Program, b: &Program, passage: &Passage) -> io::Result<()> {
    let width = page.width() / 2;
    let left = column(a, &passage.a, width - 1);
    let right = column(b, &passage.b, width - 1);
    for row in 0..left.len().max(right.len()) {
        let cell = |column: &[Line]| column.get(row).cloned().unwrap_or_default();
        page.line(cell(&left).pad(width).then(&cell(&right)))?;
    }
    page.gap()
}

/// Where the lines are, and then the first of them that hold more than braces.
fn column(
    (submission, source): &Program,
    lines: &RangeInclusive<usize>,
    width: usize,
) -> Vec<Line> {
    let (first, last) = (*lines.start(), *lines.end());
    let place = format!("  {}:{first}-{last}", submission.source);
    let numbered = (1..=last).zip(source.text.lines()).skip(first - 1);
    let code = numbered.filter(|(_, line)| line.contains(char::is_alphanumeric));
    let code = code.take(LINES_SHOWN).map(|(number, line)| {
        let number = Line::new(FAINT, format!("{number:>5} "));
        let room = width.saturating_sub(number.width());
        number.and(PLAIN, clipped(&line.trim().replace('\t', " "), room))
    });
    let place = Line::new(FAINT, clipped(&place, width));
    std::iter::once(place).chain(code).collect()
}

fn clipped(text: &str, width: usize) -> String {
    let (mut text, mut used) = (neutralise(text), 0);
    let overflow = text.char_indices().find(|(_, c)| {
        used += c.width().unwrap_or(0).max(1);
        used >= width
    });
    if let Some((at, _)) = overflow {
        text.replace_range(at.., "…");
    }
    text
}
