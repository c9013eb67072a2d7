//! Questions that the story asks, to which the player says yes or no.

use super::choices::Draft;
use super::fields::{Field, Keys};
use super::{Loader, id};
use crate::games::jacques::story::{Change, Choice, Condition, FactKind, Outcome, Slot};

const QUESTION_KEYS: Keys = Keys::always("text yes no");

impl<'a> Loader<'a> {
    pub fn declare_questions(&mut self, root: &Field<'a>) {
        for field in self.newer(root, "question").entries() {
            self.allow(&field, &[QUESTION_KEYS]);
            let asked = self.fact(&format!("asking, {}", id(&field)), FactKind::Question);
            self.story.until_leaving.push(asked);
            self.questions.push((field, asked));
        }
    }

    /// What an `ask` does: it puts its question in the place of any other.
    pub fn asking_of(&mut self, ask: &Field) -> Option<Outcome> {
        let name = ask.line()?;
        let Some((question, asked)) = self.questions.iter().find(|one| one.0.key == name).cloned()
        else {
            let known = self.questions.iter().map(|one| one.0.key);
            ask.unknown(
                format!("there is no question `{name}`"),
                &name,
                known,
                format!("add [question.{name}]"),
            );
            return None;
        };
        let mut changes: Vec<_> =
            self.questions.iter().map(|one| Change::Set(Slot::Fact(one.1), 0)).collect();
        changes.push(self.put(asked, true, ask));
        Some(Outcome { text: self.prose(&question.get("text")), changes, ..Outcome::default() })
    }

    pub fn answers_to_questions(&mut self) -> Vec<Choice> {
        let mut all = Vec::new();
        for (question, asked) in self.questions.clone() {
            for word in ["yes", "no"] {
                let answer = question.get(word).required("\"What happens.\"");
                let (id, say) = (format!("{}-{word}", question.key), vec![word.to_owned()]);
                let mut draft =
                    Draft { id, say, exists: Condition::fact(asked), ..Draft::default() };
                draft.does.changes.push(Change::Set(Slot::Fact(asked), 0));
                if !answer.is_table() {
                    draft.does.text = self.prose(&answer);
                }
                all.extend(self.choices(
                    &if answer.is_table() { answer } else { answer.without(word) },
                    &draft,
                ));
            }
        }
        all
    }
}
