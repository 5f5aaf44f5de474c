//! Says what is wrong with a move in the terms of the game.

use super::game;
use crate::model::{Text, text};

/// `None` when the game has nothing to add: there is no word, or it has the right value.
pub fn first_word(heap: u64, word: &str) -> Option<Text> {
    if word.is_empty() {
        return None;
    }
    let Ok(number) = word.parse::<i128>() else {
        return Some(text!(
            "expected a whole number and nothing else, got `{word}`",
            "se aștepta doar un număr întreg, dar s-a afișat `{word}`",
        ));
    };
    let best = game::answer(heap);
    let Text { en, ro } = match u64::try_from(number) {
        Ok(taken) if taken == best => return None,
        Ok(0) => text!(
            "0 says that no move wins, but taking {best} wins",
            "0 înseamnă că nicio mutare nu câștigă, dar mutarea {best} câștigă",
        ),
        Ok(taken) if taken < heap => legal_move(heap, taken, best),
        _ => {
            let most = heap - 1;
            text!(
                "taking {number} is not allowed: the first move takes from 1 to {most}",
                "mutarea {number} nu este permisă: prima mutare ia de la 1 la {most}",
            )
        }
    };
    Some(match best {
        0 => text!(
            "{en}; no move wins, so the answer is 0",
            "{ro}; nicio mutare nu câștigă, deci răspunsul este 0",
        ),
        _ => Text { en, ro },
    })
}

fn legal_move(heap: u64, taken: u64, best: u64) -> Text {
    match game::refutation(heap, taken) {
        None => text!(
            "{taken} wins, but {best} is a larger winning move",
            "{taken} câștigă, dar {best} este o mutare câștigătoare mai mare",
        ),
        Some(reply) if taken + reply == heap => text!(
            "taking {taken} loses: the computer answers {reply} and empties the heap",
            "mutarea {taken} pierde: calculatorul răspunde cu {reply} și golește grămada",
        ),
        Some(reply) => text!(
            "taking {taken} loses: the computer answers {reply}",
            "mutarea {taken} pierde: calculatorul răspunde cu {reply}",
        ),
    }
}
