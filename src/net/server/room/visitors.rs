//! A table as it concerns the visitors of a public arcade, who are known by their keys.

use super::Room;
use crate::engine::Seat;
use crate::net::overview::{Status, TableSummary};
use crate::net::{Code, VisitorKey};
use crate::playable::RULE_FILE;

impl Room {
    pub const fn code(&self) -> &Code {
        &self.code
    }

    /// Whether a change here may be news to somebody who isn't at the table.
    pub fn is_on_an_agenda(&self) -> bool {
        self.is_by_correspondence() || !self.driver.has_started()
    }

    /// Those of everybody who has a seat, or has been challenged to take one.
    pub fn keys(&self) -> impl Iterator<Item = &VisitorKey> {
        let invited = self.opponent.as_ref().map(|it| &it.key).filter(|key| self.challenges(key));
        self.occupants.values().filter_map(|occupant| occupant.key.as_ref()).chain(invited)
    }

    /// Only at a challenge or by correspondence does a key find its seat without the secret.
    pub fn seat_of(&self, key: &VisitorKey) -> Option<Seat> {
        let (&seat, _) =
            self.occupants.iter().find(|(_, occupant)| occupant.key.as_ref() == Some(key))?;
        (self.is_by_correspondence() || self.opponent.is_some()).then_some(seat)
    }

    /// Whether this key has been challenged, and has yet to answer.
    pub fn challenges(&self, key: &VisitorKey) -> bool {
        !self.driver.has_started() && self.opponent.as_ref().is_some_and(|it| it.key == *key)
    }

    /// The one who was challenged may decline, and the one who asked may withdraw.
    pub fn may_decline(&self, key: &VisitorKey) -> bool {
        self.challenges(key) || self.seat_of(key).is_some_and(|seat| self.may_cancel(seat))
    }

    /// Whether it has a seat for anybody, and a player to be found there.
    pub fn wants_anybody(&self) -> bool {
        let is_attended = !self.is_empty() || self.is_by_correspondence();
        self.terms.open && self.opponent.is_none() && !self.driver.has_started() && is_attended
    }

    pub fn summary_for(&self, key: &VisitorKey) -> Option<TableSummary> {
        if self.challenges(key) {
            let stands = self.is_by_correspondence() || !self.is_empty();
            return stands.then(|| self.summary(Status::Challenged, None));
        }
        let seat = self.seat_of(key)?;
        let status = match self.occupants.get(&seat)? {
            _ if !self.driver.has_started() => Status::Unanswered,
            occupant if self.is_over() => (!occupant.has_seen_end).then_some(Status::Over)?,
            _ if self.driver.has_resigned(seat) => return None,
            _ if self.awaits(seat) => Status::YourTurn,
            _ => Status::TheirTurn,
        };
        Some(self.summary(status, Some(seat)))
    }

    pub fn summary(&self, status: Status, own: Option<Seat>) -> TableSummary {
        let others = self.occupants.iter().filter(|(seat, _)| Some(**seat) != own);
        let invited = self.opponent.iter().filter(|_| status == Status::Unanswered);
        let others = others.map(|(_, it)| &it.name).chain(invited.map(|it| &it.name));
        let mut setup = self.record().setup.clone();
        setup.remove(RULE_FILE);
        TableSummary {
            status,
            code: self.code.clone(),
            game: self.game().to_owned(),
            title: self.driver.game().info.name.to_owned(),
            setup,
            terms: self.terms,
            others: others.cloned().collect(),
            due: self.move_due_at(),
        }
    }
}
