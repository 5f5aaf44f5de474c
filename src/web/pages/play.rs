//! A problem's game, against the computer.
//!
//! The server keeps nothing. The query holds the `start`, the student's `moves` and perhaps one
//! more `move`; the computer always gives the same replies, so replaying them gives the game.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use super::drawing::{Drawing, Marks};
use super::{Life, page, problem};
use crate::base::describe_fact;
use crate::contest::{OrRefusal, Refusal};
use crate::model::{Text, text};
use crate::reference::picture::{Picture, SPOT, Shape};
use crate::reference::{Outcome, Reference, Table, winnable_start};
use crate::report::html::Translator;
use crate::web::context::RequestContext;
use crate::web::replies::go_to;

const MAX_START_BYTES: usize = 1000;
const MAX_MOVES: usize = 200;

#[derive(Template)]
#[template(path = "play.html")]
struct View<'a> {
    t: Translator,
    name: &'a str,
    title: &'a str,
    game: Replay,
    drawing: Option<Drawing>,
    outcome: Option<Outcome>,
    hint: Option<Text>,
}

struct Replay {
    start: String,
    table: Box<dyn Table>,
    picture: Option<Picture>,
    marks: Marks,
    /// Each of the student's moves, with the reply.
    rounds: Vec<(String, Option<String>)>,
    /// Why the start or a move was turned down.
    error: Option<Text>,
}

impl Replay {
    fn new(game: &dyn Reference, start: &str) -> anyhow::Result<Self> {
        anyhow::ensure!(
            start.len() <= MAX_START_BYTES,
            text!(
                "it is over {MAX_START_BYTES} characters long",
                "are peste {MAX_START_BYTES} de caractere"
            )
        );
        let table = game.table(&start.to_owned().into())?;
        Ok(Self {
            start: start.into(),
            picture: table.picture(),
            table,
            marks: Marks::default(),
            rounds: Vec::new(),
            error: None,
        })
    }

    fn play(&mut self, steps: &[&str]) -> Result<(), Text> {
        for (index, step) in steps.iter().enumerate() {
            if self.table.ended().is_some() {
                break;
            }
            if index == MAX_MOVES {
                return Err(text!(
                    "A game on this page has at most {MAX_MOVES} moves. Start from a smaller position.",
                    "Un joc pe această pagină are cel mult {MAX_MOVES} de mutări. Începe de la o poziție mai mică.",
                ));
            }
            let words = Vec::from_iter(step.split([' ', ',']).filter(|word| !word.is_empty()));
            self.table.person_moves(&words).map_err(|Text { en, ro }| {
                text!("Not a legal move: {en}.", "Mutare nepermisă: {ro}.")
            })?;
            let [mine, theirs] = match index + 1 == steps.len() {
                true => ["mine last", "theirs last"],
                false => ["mine", "theirs"],
            };
            self.marks.note(&mut self.picture, &*self.table, mine);
            let goes_on = self.table.ended().is_none();
            let reply = goes_on.then(|| self.table.computer_moves()).flatten();
            self.marks.note(&mut self.picture, &*self.table, theirs);
            self.rounds.push((words.join(" "), reply));
        }
        Ok(())
    }

    /// The first so many.
    fn moves(&self, count: usize) -> String {
        Vec::from_iter(self.rounds.iter().take(count).map(|(step, _)| &**step)).join(",")
    }

    /// The address of the game as it was so many moves ago.
    fn back(&self, count: usize) -> String {
        query(&[
            ("start", &self.start),
            (
                "moves",
                &self.moves(self.rounds.len().saturating_sub(count)),
            ),
        ])
    }

    fn before_slip(&self) -> Option<String> {
        Some(self.back(self.rounds.len() + 1 - self.table.slip()?))
    }
}

fn query(fields: &[(&str, &str)]) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    format!("?{}", query.extend_pairs(fields).finish())
}

pub async fn show(context: RequestContext, Path(name): Path<String>) -> OrRefusal<Response> {
    let (contest, asked, t) = (context.contest(), &context.query, context.t);
    let position = problem::position(&context, &name)?;
    let problem = contest.problem(position)?;
    // In a running contest a hint would give answers away.
    let is_open = contest
        .access_to(context.member()?, position)?
        .sees_solutions;
    let rules = (problem.suite.problem.game().filter(|_| is_open)).ok_or(Refusal::NotFound)?;
    let start = asked.text("start").trim();
    if start.is_empty() {
        let start = query(&[("start", &winnable_start(rules)?)]);
        return Ok(go_to(&format!("{}{start}", context.path)));
    }
    let game = match Replay::new(rules, start) {
        Ok(mut game) => {
            let steps = asked.text("moves").split(',').chain([asked.text("move")]);
            let steps = Vec::from_iter(steps.filter(|step| !step.trim().is_empty()));
            game.error = game.play(&steps).err();
            game
        }
        Err(cause) => {
            let (other, Text { en, ro }) = (winnable_start(rules)?, describe_fact(&cause));
            let mut game = Replay::new(rules, &other)?;
            game.error = Some(text!(
                "That is not a position of this game: {en}. Write it like the problem's input, such as the one below: {other}",
                "Aceasta nu este o poziție a jocului: {ro}. Scrie-o ca datele de intrare ale problemei, de exemplu ca pe cea de mai jos: {other}",
            ));
            game
        }
    };
    let (table, outcome) = (&*game.table, game.table.ended());
    let wants_hint = outcome.is_none() && asked.get("hint").is_some();
    let best = wants_hint.then(|| table.best_move()).flatten();
    let view = View {
        t,
        name: &problem.key,
        title: problem.summary.title.get(t.0),
        drawing: (game.picture.as_ref())
            .map(|it| Drawing::new(it, table, &game.marks, best.as_deref())),
        outcome,
        hint: wants_hint.then(|| table.hint()),
        game,
    };
    page(&context, view.title, Life::Still, &view)
}
