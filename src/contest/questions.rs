//! Questions to the jury, and its answers to one student or to all.

use rusqlite::{Row, params};

use super::limits::{MAX_ANNOUNCEMENT_CHARS, MAX_OPEN_QUESTIONS, MAX_QUESTIONS};
use super::store::all;
use super::{Account, Contest, Millis, OrRefusal, Refusal, clock};
use crate::model::text;

/// What the account `?1` may read. `?2` says whether it is the teacher's.
const VISIBLE: &str = "FROM questions q JOIN accounts a ON a.id = q.account
    WHERE q.set_aside_with ISNULL AND (?2 OR q.account = ?1 OR q.is_public)";

pub struct Question {
    pub id: i64,
    /// For the teacher alone.
    pub student: Option<String>,
    pub problem: Option<String>,
    pub sent: Millis,
    pub text: String,
    pub answer: Option<String>,
    pub is_public: bool,
}

pub fn checked_text(typed: &str) -> OrRefusal<String> {
    let text = typed.trim().replace("\r\n", "\n");
    match (1..=MAX_ANNOUNCEMENT_CHARS).contains(&text.chars().count()) {
        true => Ok(text),
        false => Err(Refusal::Malformed(text!(
            "Write a text of 1 to {MAX_ANNOUNCEMENT_CHARS} characters.",
            "Textul trebuie să aibă între 1 și {MAX_ANNOUNCEMENT_CHARS} de caractere.",
        ))
        .beside("text")),
    }
}

impl Contest {
    /// An empty `problem` stands for the whole contest. A question that is already waiting is not added again.
    pub fn ask(&self, account: &Account, problem: &str, typed: &str) -> OrRefusal<()> {
        let text = checked_text(typed)?;
        let position = (!problem.is_empty())
            .then(|| self.find_problem(account, problem))
            .transpose()?;
        let problem = position.map(|at| &self.problems()[at].summary.name);
        self.store.write(|db| {
            let query = "SELECT count(*), count(*) - count(answer), count(*) FILTER (WHERE answer ISNULL AND text = ?2)
                         FROM questions WHERE account = ?1 AND set_aside_with ISNULL";
            match db.query_row(query, params![account.id, text], |row| <(u32, u32, u32)>::try_from(row))? {
                (.., 1..) => Ok(()),
                (MAX_QUESTIONS.., ..) | (_, MAX_OPEN_QUESTIONS.., _) => Err(Refusal::Malformed(text!(
                    "You have asked many questions. Wait for the answers, or tell your teacher.",
                    "Ai pus multe întrebări. Așteaptă răspunsurile sau spune-i profesorului.",
                ))),
                _ => {
                    let add = "INSERT INTO questions (account, problem, sent, text) VALUES (?, ?, ?, ?)";
                    Ok(db.execute(add, params![account.id, problem, clock::now(), text]).map(drop)?)
                }
            }
        })
    }

    pub fn answer(&self, question: i64, typed: &str, is_public: bool) -> OrRefusal<()> {
        let change = "UPDATE questions SET answer = ?, answered = ?, is_public = ?
                      WHERE id = ? AND set_aside_with ISNULL";
        let values = params![checked_text(typed)?, clock::now(), is_public, question];
        match self.store.write(|db| db.execute(change, values))? {
            0 => Err(Refusal::NotFound),
            _ => Ok(()),
        }
    }

    /// Those that wait come first, and then the latest answers. They count as read from now on.
    pub fn questions(&self, viewer: &Account) -> OrRefusal<Vec<Question>> {
        let (now, has_news) = (clock::now(), !viewer.is_teacher && self.unread(viewer)? > 0);
        let query = format!(
            "SELECT q.id, iif(?2, a.name, NULL), q.problem, q.sent, q.text, q.answer, q.is_public
             {VISIBLE} ORDER BY q.answered DESC NULLS FIRST, q.id"
        );
        let read = |row: &Row| {
            let (id, student, problem, sent, text, answer, is_public) = row.try_into()?;
            Ok(Question {
                id,
                student,
                problem,
                sent,
                text,
                answer,
                is_public,
            })
        };
        let questions = self
            .store
            .read(|db| all(db, &query, params![viewer.id, viewer.is_teacher], read))?;
        if has_news {
            self.store.write(|db| {
                db.execute(
                    "UPDATE accounts SET read_until = ? WHERE id = ?",
                    [now, viewer.id],
                )
            })?;
        }
        Ok(questions)
    }

    /// A student's new answers, or the questions that wait for the teacher.
    pub fn unread(&self, viewer: &Account) -> rusqlite::Result<u32> {
        let query = format!(
            "SELECT count(*) {VISIBLE}
             AND iif(?2, q.answer ISNULL, q.answered > (SELECT read_until FROM accounts WHERE id = ?1))"
        );
        self.store.read(|db| {
            db.prepare_cached(&query)?
                .query_row(params![viewer.id, viewer.is_teacher], |row| row.get(0))
        })
    }
}
