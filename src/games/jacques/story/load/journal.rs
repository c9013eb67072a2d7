//! The goals and clues that the journal keeps.

use super::Loader;
use super::fields::{Field, Keys};
use crate::games::jacques::story::JournalEntry;

const ENTRY_KEYS: Keys = Keys::always("text if unless done points");

impl Loader<'_> {
    pub fn read_journal(&mut self, table: &Field) {
        for field in table.entries() {
            self.allow(&field, &[ENTRY_KEYS]);
            let when = self.condition(&field);
            let text = self.prose(&field.get("text").required("\"Find the key.\"")).only_if(&when);
            let done = field.get("done").is_present().then(|| self.all_of(&field.get("done")));
            self.story.journal.push(JournalEntry {
                text,
                done,
                points: field.get("points").number().unwrap_or(0),
            });
        }
    }
}
