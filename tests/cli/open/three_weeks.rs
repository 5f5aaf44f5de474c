//! Three weeks of a class in Chromium, against marks that [`Ledger`] works out from the rules alone.
//!
//! Days are counted from the first lesson. Every date falls half a day from any lesson, so no mark
//! depends on how long the test takes.

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use regex_lite::{Captures, Regex};
use serde_json::{Value, json};

use super::class_site::ROSTER;
use super::{Teacher, add_to_book, read};
use crate::serve::driver::{Browser, ENTER, ESCAPE};
use crate::serve::{contest, right_if};
use crate::support::Desk;

const ANA: &str = "Ana Pop";
const DAN: &str = "Dan Voicu";
const EVA: &str = "Eva Radu";
const ION: &str = "Ion Marin";
const ZOE: &str = "Zoe Luca";
const STUDENTS: [&str; 5] = [ANA, DAN, EVA, ION, ZOE];

const BOOK: &str = "term/gradebook.toml";
const DATE: &str = "%Y-%m-%d %H:%M";
const PERCENT_A_DAY: f64 = 15.0;
const SCALE: f64 = 10.0;
const APPEAL: &str = "The statement did not say how large n gets";

struct Week {
    number: u32,
    weight: f64,
    opens: f64,
    deadline: f64,
    closes: f64,
}

#[rustfmt::skip]
const WEEKS: [Week; 3] = [
    Week { number: 1, weight: 1.0, opens: -0.5, deadline: 4.5, closes: 8.5 },
    Week { number: 2, weight: 2.0, opens: 6.5, deadline: 11.5, closes: 13.5 },
    Week { number: 3, weight: 1.0, opens: 13.5, deadline: 18.5, closes: 20.5 },
];

/// A student, and the number of a week.
type Work = (&'static str, u32);

/// What happened in the class. It asks cairn nothing.
#[derive(Default)]
struct Ledger {
    tries: Vec<Try>,
    own_deadlines: BTreeMap<Work, f64>,
    points_on_appeal: BTreeMap<Work, f64>,
    first_weeks: BTreeMap<&'static str, u32>,
}

struct Try {
    work: Work,
    day: f64,
    points: f64,
}

impl Ledger {
    /// `None` for a week from before she joined.
    fn mark(&self, student: &'static str, week: &Week) -> Option<f64> {
        if week.number < *self.first_weeks.get(student).unwrap_or(&1) {
            return None;
        }
        let work = (student, week.number);
        let deadline = self.own_deadlines.get(&work).unwrap_or(&week.deadline);
        let worth = |one: &Try| {
            let days_late = (one.day - deadline).ceil().max(0.0);
            one.points * (1.0 - days_late * PERCENT_A_DAY / 100.0)
        };
        let tries = self.tries.iter().filter(|it| it.work == work);
        let best = tries.map(worth).fold(0.0, f64::max);
        let points = self.points_on_appeal.get(&work).unwrap_or(&best);
        Some(to_hundredths(points / 100.0 * SCALE))
    }

    fn marks(&self, student: &'static str) -> [Option<f64>; 3] {
        WEEKS.each_ref().map(|week| self.mark(student, week))
    }

    fn average(&self, student: &'static str) -> f64 {
        let (mut sum, mut weights) = (0.0, 0.0);
        for week in &WEEKS {
            if let Some(mark) = self.mark(student, week) {
                sum += mark * week.weight;
                weights += week.weight;
            }
        }
        to_hundredths(sum / weights)
    }

    /// Each student's marks, and then her average.
    fn table(&self) -> Table {
        let row = |student: &'static str| {
            let mut row = self.marks(student).to_vec();
            row.push(Some(self.average(student)));
            (student.to_owned(), row)
        };
        STUDENTS.map(row).into()
    }
}

type Table = BTreeMap<String, Vec<Option<f64>>>;

fn to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn days_from_now(days: f64) -> String {
    let moment =
        TimeZone::system().to_datetime(Timestamp::now()) + Span::new().hours((days * 24.0) as i64);
    moment.strftime(DATE).to_string()
}

fn write_term(desk: &Desk) {
    let mut book = format!(
        "roster = 'class.csv'\nscale = {SCALE}\nmissing = 0\nlate_penalty = '{PERCENT_A_DAY}%/day'\n"
    );
    for week in &WEEKS {
        let Week { number, weight, .. } = week;
        let [opens, deadline, closes] = [week.opens, week.deadline, week.closes].map(days_from_now);
        book += &format!(
            "\n[[assignment]]\nname = 'Week {number}'\nproblems = '../double'\nhand_in = true\n\
             weight = {weight}\ntries = 2\nopens = '{opens}'\ndeadline = '{deadline}'\ncloses = '{closes}'\n"
        );
    }
    desk.write("term/class.csv", ROSTER).write(BOOK, book);
}

fn program_worth(points: u32) -> String {
    right_if(match points {
        0 => "n == 1",
        40 => "n < 100",
        60 => "n != 21",
        100 => "1",
        _ => panic!("no program earns {points}"),
    })
}

/// One browser serves the teacher and each student in turn.
struct Lab<'a> {
    desk: &'a Desk,
    browser: &'a Browser,
    teacher: Teacher,
    today: f64,
    passwords: BTreeMap<String, String>,
    logged_in: Option<&'static str>,
    ledger: Ledger,
}

impl Lab<'_> {
    fn teacher_visits(&self, path: &str) {
        let url = self.teacher.server.url().replace("/?", &format!("{path}?"));
        self.browser.go(&url);
    }

    fn read_slips(&mut self) {
        self.browser.sees("h1", "Login slips");
        let slips = self.browser.evaluate(
            "Object.fromEntries([...document.querySelectorAll('.slips section')].map(
                slip => [slip.querySelector('bdi').innerText, slip.querySelector('.secret').innerText]))",
        );
        let slips: BTreeMap<String, String> = serde_json::from_value(slips).unwrap();
        self.passwords.extend(slips);
    }

    fn visit(&mut self, student: &'static str, path: &str) {
        let (browser, site) = (self.browser, self.teacher.site_address());
        if self.logged_in != Some(student) {
            browser.go(&site);
            if self.logged_in.is_some() {
                browser.follow("[action='/logout'] button");
            }
            browser.fill("name", student);
            browser.fill("password", &self.passwords[student]);
            browser.follow("main button");
            self.logged_in = Some(student);
        }
        browser.go(&format!("{site}{path}"));
    }

    fn open_problem(&mut self, (student, week): Work) {
        self.visit(student, &format!("/problems/week-{week}.double"));
    }

    fn send(&mut self, work: Work, points: u32) {
        self.send_program(work, points, &program_worth(points));
    }

    /// Returns as soon as the page acknowledges it.
    fn send_program(&mut self, work: Work, points: u32, source: &str) {
        const LAST_TRY: &str = "document.querySelector('[name=after]').value";
        self.open_problem(work);
        let before = self.browser.evaluate(LAST_TRY);
        self.browser.paste("[name=source]", source);
        self.browser.click("#submit");
        self.browser.wait_until(&format!("{LAST_TRY} != {before}"));
        self.ledger.tries.push(Try {
            work,
            day: self.today,
            points: points.into(),
        });
    }

    fn allow(&self, (student, week): Work, action: &str, until: &str) {
        self.teacher_visits(&format!("/assignments/week-{week}/lesson/9A"));
        self.browser
            .click(&format!("#allow option[value='{student}']"));
        self.browser.fill("until", until);
        self.browser.click(&format!("#allow [value={action}]"));
        self.browser.sees("#allowances .decision", student);
    }

    fn give_time(&mut self, work: Work, day: f64) {
        self.allow(work, "more-time", &days_from_now(day - self.today));
        self.ledger.own_deadlines.insert(work, day);
    }

    fn release(&self, week: u32) {
        self.teacher_visits(&format!("/assignments/week-{week}/setup"));
        self.browser.evaluate("(window.confirm = () => true, true)");
        self.browser.click("#marks-shown [value=release]");
        self.browser.sees("#marks-shown", "The marks are released");
    }

    /// Ends cairn with SIGKILL, and starts it again with all dates a week earlier. The tries move
    /// too, since an earlier deadline alone would make every one of them late.
    fn kill_and_return_in_a_week(self) -> Self {
        drop(self.teacher);
        let week_before = |date: &Captures| {
            let date = DateTime::strptime(DATE, &date[0]).unwrap() - Span::new().weeks(1);
            date.strftime(DATE).to_string()
        };
        let dates = Regex::new(r"\d{4}-\d\d-\d\d \d\d:\d\d").unwrap();
        let book = read(self.desk, BOOK);
        self.desk
            .write(BOOK, &*dates.replace_all(&book, week_before));
        rusqlite::Connection::open(self.desk.path("term/.cairn-class/contest.db"))
            .unwrap()
            .execute("UPDATE submissions SET sent = sent - 7 * 86400000", [])
            .unwrap();
        Self {
            teacher: Teacher::of_lab(self.desk),
            today: self.today + 7.0,
            ..self
        }
    }

    /// Waits until her home page, which follows by itself, shows the ledger's marks.
    fn sees_her_marks(&mut self, student: &'static str) {
        self.visit(student, "/");
        for week in &WEEKS {
            let mark = json!(self.ledger.mark(student, week).map(|it| it.to_string()));
            self.browser.wait_until(&format!(
                "[...document.querySelectorAll('.assignment')].some(card =>
                    card.querySelector('h2').innerText == 'Week {}'
                    && !card.innerText.includes('being worked out')
                    && (card.querySelector('.own-mark b')?.innerText ?? null) === {mark})",
                week.number
            ));
        }
    }

    fn teachers_table(&self) -> Table {
        self.teacher_visits("/");
        self.browser.sees("table.term", ANA);
        let rows = self.browser.evaluate(
            "Object.fromEntries([...document.querySelectorAll('table.term tbody tr')].map(
                row => [row.cells[0].innerText, [...row.cells].slice(1, 5).map(it => it.innerText)]))",
        );
        let rows: BTreeMap<String, Vec<String>> = serde_json::from_value(rows).unwrap();
        // The mark for sending nothing is in brackets.
        let number = |cell: &String| match cell.trim_matches(['(', ')']) {
            "" => None,
            digits => Some(digits.parse().expect(digits)),
        };
        rows.into_iter()
            .map(|(student, cells)| (student, cells.iter().map(number).collect()))
            .collect()
    }
}

fn table_in(gradebook: &Value) -> Table {
    let row = |student: &Value| {
        let weeks = student["assignments"].as_array().unwrap();
        let mut row = Vec::from_iter(weeks.iter().map(|it| it["mark"].as_f64()));
        row.push(student["average"].as_f64().map(to_hundredths));
        (student["student"].as_str().unwrap().to_owned(), row)
    };
    let students = gradebook["students"].as_array().unwrap();
    students.iter().map(row).collect()
}

fn first_lesson(lab: &mut Lab) {
    let browser = lab.browser;
    lab.teacher_visits("/class");
    browser.click("#switch-on button");
    browser.sees(".board-address", "http://127.0.0.1:");
    browser.follow("a[href='/class/slips']");
    lab.read_slips();

    lab.visit(ANA, "/");
    browser.sees("#home", "Week 1");
    let home = browser.evaluate("document.body.innerText").to_string();
    assert!(!home.contains("Week 2"), "{home}");
    lab.send((ANA, 1), 60);
    browser.sees("#result .verdict", "60 / 100");
    lab.send((DAN, 1), 40);
    lab.teacher_visits("/assignments/week-1/lesson/9A");
    browser.sees("#lesson tbody tr:nth-child(2) .standing", "40");
    browser.sees("#not-begun", EVA);
    lab.give_time((EVA, 1), 9.5);
}

/// It ends with a try that has only just been acknowledged.
fn second_lesson(lab: &mut Lab) {
    let browser = lab.browser;
    lab.open_problem((ANA, 1));
    browser.sees(".terms", "is 3 days late, and loses 45%");
    lab.send((ANA, 1), 100);
    browser.sees("#result", "is worth 55 p");
    browser.sees(".terms .standing", "60");
    lab.send((ANA, 2), 100);

    lab.send((DAN, 1), 100);
    browser.sees(".terms .standing", "55");
    lab.send((DAN, 2), 0);
    lab.send((DAN, 2), 40);
    browser.sees(".terms", "You have used all your tries");
    browser.paste("[name=source]", &program_worth(100));
    browser.click("#submit");
    browser.sees("#send .error", "all your tries");
    lab.allow((DAN, 2), "another-try", "");
    lab.open_problem((DAN, 2));
    browser.sees(".terms", "Tries left:\u{a0}1");
    lab.send((DAN, 2), 60);

    lab.open_problem((EVA, 1));
    browser.sees(".terms", "You have more time");
    lab.send((EVA, 1), 100);
    // No other try is like it, so the cache has no result for it.
    lab.send_program((EVA, 2), 40, &right_if("n < 50"));
}

fn third_lesson(lab: &mut Lab) {
    let browser = lab.browser;
    lab.open_problem((EVA, 2));
    browser.sees("#result .verdict", "40 / 100");
    browser.sees(".terms", "It is closed");
    lab.release(1);
    lab.release(2);

    lab.desk.write("list.csv", format!("{ROSTER}{ZOE},9A\n"));
    lab.teacher_visits("/class");
    let list = lab.desk.path("list.csv");
    browser.types("#roster [type=file]", list.to_str().unwrap());
    browser.sees("main", ZOE);
    browser.follow("a[href='/class/slips']");
    lab.read_slips();
    add_to_book(lab.desk, &format!("\n[joined]\n'{ZOE}' = 'Week 3'\n"));
    lab.ledger.first_weeks.insert(ZOE, 3);

    lab.send((ZOE, 3), 60);
    lab.send((ION, 3), 100);
    lab.send((ANA, 3), 40);
    browser.sees("#result .verdict", "40 / 100");
}

fn appeal(lab: &mut Lab) {
    let browser = lab.browser;
    lab.release(3);
    lab.sees_her_marks(ANA);
    lab.teacher_visits("/assignments/week-3/results/double/Ana%20Pop");
    browser.fill("points", &format!("84{ENTER}"));
    browser.sees("#mark", "84");
    browser.types("#adjust [name=comment]", &format!("{APPEAL}{ESCAPE}"));
    browser.sees("#case", APPEAL);
    lab.ledger.points_on_appeal.insert((ANA, 3), 84.0);
    lab.visit(ANA, "/");
    browser.sees("#home", APPEAL);
}

#[test]
fn a_class_lives_through_three_weeks() {
    let desk = contest("");
    let Some(browser) = Browser::chromium(&desk) else {
        return;
    };
    write_term(&desk);
    let mut lab = Lab {
        desk: &desk,
        browser: &browser,
        teacher: Teacher::of_lab(&desk),
        today: 0.0,
        passwords: BTreeMap::new(),
        logged_in: None,
        ledger: Ledger::default(),
    };
    for lesson in [first_lesson, second_lesson, third_lesson] {
        lesson(&mut lab);
        lab = lab.kill_and_return_in_a_week();
    }
    appeal(&mut lab);

    for student in STUDENTS {
        lab.sees_her_marks(student);
    }
    let expected = lab.ledger.table();
    assert_eq!(lab.teachers_table(), expected);
    drop(lab);

    // With no cache, only the term's record can spare the runs.
    std::fs::remove_dir_all(desk.path("cache")).unwrap();
    let outcome = desk.run(&["gradebook", BOOK, "--format", "json"]);
    let gradebook = outcome.exits(0).json();
    assert_eq!(table_in(&gradebook), expected);
    for week in gradebook["assignments"].as_array().unwrap() {
        let work = &week["work"];
        assert!(work["compiled"] == 0 && work["tests_run"] == 0, "{week}");
    }
}
