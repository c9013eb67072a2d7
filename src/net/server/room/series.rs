//! One game after another at a table: rematches, changes of game, and the score.

use super::Room;
use super::deal::{check_days, deal, first_record};
use super::occupants::NextGame;
use crate::catalog;
use crate::engine::{Record, Refusal, Seat, Seed};
use crate::net::server::journal::JournalEntry;
use crate::net::wire::Proposal;

impl Room {
    pub(super) fn ask_for(&mut self, seat: Seat, wanted: NextGame) -> Result<(), Refusal> {
        if !self.is_over() {
            return Err(Refusal::new("The game isn't over yet."));
        }
        self.check_length()?;
        let seed = if self.is_seeded { self.record().seed.next() } else { Seed::secret()? };
        let rematch = self.driver.rematch(seed);
        let record = match &wanted {
            NextGame::Rematch => rematch.clone(),
            NextGame::Change(proposal) => self.changed_to(proposal, seed)?,
        };
        // With its defaults filled in, the same game compares equal however it was asked for.
        let (wanted, entry) = match proposal_of(&record)? {
            same if same == proposal_of(&rematch)? => {
                (NextGame::Rematch, JournalEntry::AskedRematch(seat))
            }
            other => (NextGame::Change(other.clone()), JournalEntry::AskedChange(seat, other)),
        };
        if self.occupant(seat)?.wants.as_ref() != Some(&wanted) {
            self.commit(entry)?;
        }
        let mut present = self.occupants.iter().filter(|(seat, occupant)| {
            occupant.outbox.is_some() || !self.driver.has_stand_in(**seat)
        });
        if present.all(|(_, occupant)| occupant.wants.as_ref() == Some(&wanted)) {
            self.commit(JournalEntry::Dealt(Box::new(record)))?;
            if wanted != NextGame::Rematch {
                self.welcome_all_again();
            }
        }
        Ok(())
    }

    fn changed_to(&self, proposal: &Proposal, seed: Seed) -> Result<Record, Refusal> {
        let mut record = first_record(proposal, self.record().players.clone(), seed)?;
        check_days(self.terms, catalog::of_setup(&record.game, &record.setup)?)?;
        record.names.clone_from(&self.record().names);
        Ok(record)
    }

    pub(super) fn note_wanted(&mut self, seat: Seat, wanted: NextGame) -> Result<(), Refusal> {
        // A change of mind can be repeated for ever, so it counts towards the table's limit.
        let is_change_of_mind = self.occupant(seat)?.wants.replace(wanted).is_some();
        self.moves += usize::from(is_change_of_mind);
        Ok(())
    }

    pub(super) fn begin_next(&mut self, record: Record) -> Result<(), Refusal> {
        self.earlier_wins = std::array::from_fn(|index| self.wins(Seat::at(index)));
        let last = std::mem::replace(&mut self.driver, deal(record, &self.runner)?);
        self.driver.take_peers_from(&last);
        self.round += 1;
        for occupant in self.occupants.values_mut() {
            (occupant.wants, occupant.rated, occupant.has_seen_end) = (None, None, false);
            occupant.hinted_at.clear();
        }
        self.outboxes().for_each(|outbox| outbox.heard = 0);
        Ok(())
    }

    /// A shared win counts for each who shares it.
    pub(super) fn wins(&self, seat: Seat) -> usize {
        let turn = self.driver.referee().turn();
        let has_won = turn.outcome().is_some_and(|outcome| outcome.winners.contains(&seat));
        self.earlier_wins[seat.index()] + usize::from(has_won)
    }
}

fn proposal_of(Record { game, setup, .. }: &Record) -> Result<Proposal, Refusal> {
    Ok(Proposal { game: game.clone(), setup: catalog::of_setup(game, setup)?.lasting(setup) })
}
