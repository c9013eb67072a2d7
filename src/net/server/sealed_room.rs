//! A hosted game whose server has started again, until a guest comes back with the key. Meanwhile
//! its host is shown what they last saw.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::outbox::Outbox;
use crate::engine::{Failure, Refusal, Seat};
use crate::net::wire::{self, Message, Request, State, Welcome};
use crate::net::{Secret, SecretHash};
use crate::store::write_privately;

const SEALED: &str = "The game is sealed until one of its guests is back.";

/// All that a host may know of a sealed game. It is kept beside the journal.
#[derive(Serialize, Deserialize)]
pub struct HostsView {
    pub secret_hash: SecretHash,
    pub welcome: Welcome,
    pub state: Box<State>,
}

impl HostsView {
    fn path(journal: &Path) -> PathBuf {
        journal.with_extension("view")
    }

    pub fn write(&self, journal: &Path) -> Result<(), Failure> {
        write_privately(&Self::path(journal), |file| file.write_all(wire::line(self).as_bytes()))
    }

    /// As it is with nobody else there, and no clock running.
    fn read(journal: &Path) -> Option<Self> {
        let mut view: Self = serde_json::from_slice(&fs::read(Self::path(journal)).ok()?).ok()?;
        (view.state.sealed, view.state.time_limit, view.state.watchers) = (true, None, 0);
        for (seat, player) in Seat::all(Seat::MOST).zip(&mut view.state.players) {
            let Some(player) = player else { continue };
            player.connected = seat == view.welcome.seat || player.computer.is_some();
            (player.millis_left, player.gone) = (None, false);
        }
        Some(view)
    }
}

pub struct SealedRoom {
    pub journal: PathBuf,
    pub host: Option<(Seat, Outbox)>,
}

impl SealedRoom {
    /// Anybody but the host is refused.
    pub fn admit_host(&mut self, secret: &Secret, mut outbox: Outbox) -> Result<Seat, Refusal> {
        let view = HostsView::read(&self.journal).filter(|it| it.secret_hash == secret.hash());
        let HostsView { welcome, state, .. } = view.ok_or(Refusal::new(SEALED))?;
        let seat = welcome.seat;
        outbox.send(&Message::Welcome(welcome));
        outbox.send(&Message::State(state));
        self.host = Some((seat, outbox));
        Ok(seat)
    }

    pub fn answer_host(&mut self, request: &Request) {
        if let Some((_, outbox)) = &mut self.host {
            outbox.send(&match request {
                Request::Ping => Message::Pong,
                _ => Message::Refused(SEALED.to_owned()),
            });
        }
    }
}

#[test]
fn a_stored_sealed_game_shows_its_host_a_view_and_opens_for_its_guest() {
    use super::disk::Disk;
    use super::journal::{Journal, JournalEntry};

    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/network"));
    let mut journal = Journal::new(folder.join("sealed.jsonl"), Disk::new(folder).0);
    assert_eq!(HostsView::read(&journal.path).unwrap().welcome.game, "sabre");
    assert!(journal.read().unwrap().is_none());
    let guest = serde_json::from_str("\"p1vgw8dddjdyegmt6e03aw0nfd\"").unwrap();
    assert!(journal.unlock(&guest).unwrap());
    let entries = journal.read().unwrap().unwrap().entries;
    // Ada and Bo have sat down, and Bo has placed a fleet.
    assert!(matches!(
        &entries[..],
        [_, _, JournalEntry::Seated { name, .. }, JournalEntry::Action(_)] if name == "Bo"
    ));
}
