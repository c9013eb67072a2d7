//! What players tell each other besides their moves: chat, and that they have taken a hint.

use std::time::Instant;

use super::Room;
use crate::engine::{Refusal, Seat};
use crate::net::server::journal::JournalEntry;
use crate::net::wire::{self, Message};

impl Room {
    /// The speaker is told too. Watchers aren't, and nothing is written down.
    pub(super) fn say(&mut self, seat: Seat, text: &str, now: Instant) -> Result<(), Refusal> {
        let said = Message::Said { seat, text: wire::chat(text)? };
        let allowance = &mut self.occupant(seat)?.chat;
        if !allowance.wait(now).is_zero() {
            return Err(Refusal::new(
                "You are talking too fast, so that wasn't sent. Wait a moment.",
            ));
        }
        allowance.spend(now);
        let outboxes = self.occupants.values_mut().filter_map(|occupant| occupant.outbox.as_mut());
        outboxes.for_each(|outbox| outbox.send(&said));
        Ok(())
    }

    /// Asking again in the same position is the same hint.
    pub(super) fn own_up_to_hint(&mut self, seat: Seat, now: Instant) -> Result<(), Refusal> {
        if !self.terms.hints {
            return Err(Refusal::new(wire::NO_HINTS));
        }
        let position = self.moves;
        if self.is_in_play() && self.occupant(seat)?.hinted_at.last() != Some(&position) {
            self.commit(JournalEntry::Hinted(seat))?;
            self.broadcast(now);
        }
        Ok(())
    }
}
