//! A game in progress between a person and the computer, whichever game it is.

use super::picture::Picture;
use super::{Game, Outcome, value};
use crate::model::{Text, text};

pub trait Table {
    fn draw(&self) -> Text;

    /// `None` if the game is too large. Its pieces make only legal moves.
    fn picture(&self) -> Option<Picture>;

    /// How it would look after a move, if that is legal.
    fn picture_after(&self, step: &str) -> Option<Picture>;

    fn best_move(&self) -> Option<String>;

    /// Which of the person's moves, from 1, the review blames.
    fn slip(&self) -> Option<usize>;

    fn how_to_move(&self) -> Text;

    /// For the person, once the game is over.
    fn ended(&self) -> Option<Outcome>;

    /// Whether the person, who is to move, can force a win.
    fn can_be_won(&self) -> bool;

    fn hint(&self) -> Text;

    /// Makes the person's move. The error says why it is not legal.
    fn person_moves(&mut self, words: &[&str]) -> Result<(), Text>;

    /// Makes the computer's move, and returns it.
    fn computer_moves(&mut self) -> Option<String>;

    /// The move that decided a finished game, or that it was decided from the start.
    fn review(&self) -> Option<Text>;
}

pub fn table<G: Game>(start: G) -> Box<dyn Table> {
    Box::new(Sitting {
        position: start.clone(),
        start,
        persons_turn: true,
        turns: 0,
        first_outlook: None,
        slip: None,
    })
}

struct Sitting<G> {
    start: G,
    position: G,
    persons_turn: bool,
    turns: usize,
    first_outlook: Option<Outcome>,
    slip: Option<(usize, Text)>,
}

impl<G: Game> Sitting<G> {
    fn legal(&self, step: &str) -> Option<G::Move> {
        let words = Vec::from_iter(step.split(' '));
        self.position
            .read_move(&words)
            .ok()
            .filter(|_| self.position.ended().is_none())
    }
}

impl<G: Game> Table for Sitting<G> {
    fn draw(&self) -> Text {
        self.position.draw()
    }

    fn picture(&self) -> Option<Picture> {
        let mut picture = self.position.picture(&self.start)?;
        for piece in &mut picture.pieces {
            piece.step.take_if(|step| self.legal(step).is_none());
        }
        Some(picture)
    }

    fn picture_after(&self, step: &str) -> Option<Picture> {
        self.position.after(&self.legal(step)?).picture(&self.start)
    }

    fn best_move(&self) -> Option<String> {
        self.position.best_move().map(|step| step.to_string())
    }

    fn slip(&self) -> Option<usize> {
        self.slip.as_ref().map(|&(turn, _)| turn)
    }

    fn how_to_move(&self) -> Text {
        self.position.how_to_move()
    }

    fn ended(&self) -> Option<Outcome> {
        let outcome = self.position.ended()?;
        Some(if self.persons_turn {
            outcome
        } else {
            outcome.reversed()
        })
    }

    fn can_be_won(&self) -> bool {
        value(&self.position) == Some(Outcome::Win)
    }

    fn hint(&self) -> Text {
        let step = self.best_move().unwrap_or_default();
        match self.position.outlook() {
            Some(Outcome::Win) => text!("The move {step} wins.", "Mutarea {step} câștigă."),
            Some(Outcome::Draw) => text!(
                "No move wins, but {step} holds the draw.",
                "Nicio mutare nu câștigă, dar {step} păstrează remiza.",
            ),
            Some(Outcome::Loss) => text!(
                "Every move loses against perfect play. You could try {step}.",
                "Orice mutare pierde în fața unui joc perfect. Poți încerca {step}.",
            ),
            None => text!(
                "No sure win is known from here. The computer would try {step}.",
                "De aici nu se știe un câștig sigur. Calculatorul ar încerca {step}.",
            ),
        }
    }

    fn person_moves(&mut self, words: &[&str]) -> Result<(), Text> {
        let step = self.position.read_move(words)?;
        let (before, next) = (self.position.outlook(), self.position.after(&step));
        self.turns += 1;
        if self.turns == 1 {
            self.first_outlook = before;
        }
        // Leaving the known way to a win counts too, in a game that has no full theory.
        let after = value(&next).map_or(Outcome::Loss, Outcome::reversed);
        if let (Some(before), Some(better)) = (
            before.filter(|&before| after < before),
            self.position.best_move(),
        ) {
            let turn = self.turns;
            let words = match before {
                Outcome::Win => text!(
                    "In round {turn} you played {step}, which gave the win away: {better} would have won.",
                    "În runda {turn} ai jucat {step} și ai dat victoria din mână: {better} ar fi câștigat.",
                ),
                _ => text!(
                    "In round {turn} you played {step}, which lost the game: {better} would have drawn.",
                    "În runda {turn} ai jucat {step} și ai pierdut jocul: {better} ducea la remiză.",
                ),
            };
            self.slip = Some((turn, words));
        }
        (self.position, self.persons_turn) = (next, false);
        Ok(())
    }

    fn computer_moves(&mut self) -> Option<String> {
        let step = self.position.best_move()?;
        (self.position, self.persons_turn) = (self.position.after(&step), true);
        Some(step.to_string())
    }

    fn review(&self) -> Option<Text> {
        let outcome = self.ended().filter(|&outcome| outcome != Outcome::Win)?;
        let decided = text!(
            "You made no mistake: against perfect play, this position gives no more.",
            "Nu ai greșit: în fața unui joc perfect, poziția aceasta nu oferă mai mult.",
        );
        self.slip
            .clone()
            .map(|(_, words)| words)
            .or((self.first_outlook == Some(outcome)).then_some(decided))
    }
}
