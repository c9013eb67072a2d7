//! What is different about a table inside a player's arcade. Its file is on that player's disk, and
//! it goes away when they do.
//!
//! Until a guest has come, the file has no seed, and the game is dealt again at each start. From
//! then on the file is sealed.

use std::time::Instant;

use super::Room;
use crate::engine::{Failure, Outcome, Record, Seat, Seed};
use crate::net::Secret;
use crate::net::server::ServerKind;
use crate::net::server::journal::JournalEntry;
use crate::net::server::sealed_room::HostsView;

/// Whether a table is kept from its host. With no seat for a guest, nobody could keep the key.
pub(super) fn has_guests(kind: ServerKind, record: &Record) -> bool {
    kind == ServerKind::Embedded && record.people().count() > 1
}

/// Puts a seed into the first line of a journal.
pub(super) fn set_seed(entries: &mut [JournalEntry], seed: Seed) {
    if let Some(JournalEntry::Dealt(record)) = entries.first_mut() {
        record.seed = seed;
    }
}

impl Room {
    /// The host's seat, at a table that has guests.
    fn host(&self) -> Option<Seat> {
        self.record().people().next().filter(|_| has_guests(self.kind, self.record()))
    }

    /// Writes down that a seat is taken, and gives a guest the means to unlock the file.
    pub(super) fn note_seated(
        &mut self,
        seat: Seat,
        secret: &Secret,
        entry: &JournalEntry,
    ) -> Result<(), Failure> {
        if self.host().is_none_or(|host| host == seat) || self.journal.is_sealed() {
            return self.journal.share_key(secret).and_then(|()| self.journal.append(entry));
        }
        let mut entries = self.journal.read()?.unwrap_or_default().entries;
        set_seed(&mut entries, self.record().seed);
        entries.push(entry.clone());
        // Without this, the host couldn't resume a file that has been sealed.
        self.keep_hosts_view(Instant::now())?;
        self.journal.rewrite(&entries, std::slice::from_ref(secret))
    }

    pub(super) fn keep_hosts_view(&mut self, now: Instant) -> Result<(), Failure> {
        let Some(host) = self.host() else { return Ok(()) };
        let secret_hash = self.occupant(host)?.secret_hash.clone();
        let state = self.state_for(host, self.players(now), 0)?;
        HostsView { secret_hash, welcome: self.welcome(Some(host)), state }
            .write(&self.journal.path)
    }

    /// The result that a seat may claim once the table has been out of its reach for long enough.
    /// Then the host has left their guests, or the guests their host.
    pub(super) fn result_if_stranded(&self, seat: Seat) -> Option<Outcome> {
        let host = self.host().filter(|_| self.is_in_play())?;
        let guests = self.record().people().filter(|&person| person != host);
        let absent = if seat == host { guests.collect() } else { vec![host] };
        Some(self.driver.referee().outcome_without(&absent))
    }
}
