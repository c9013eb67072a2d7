//! The way to a network table: a name for the others to use, a guest's rules, and the bell.

use super::Arcade;
use crate::active_game::{ActiveGame, Peers};
use crate::engine::text::player_name;
use crate::engine::{Failure, Refusal};
use crate::net::{Client, Connector, Destination};
use crate::playable::AnyGame;
use crate::store::settings::Preference;

pub const NAME_QUESTION: &str = "What should the other players call you?";

impl Arcade {
    pub fn connector(&self) -> Result<Connector, Failure> {
        if !self.permissions.use_network {
            return Err(Failure::Unusable("Games can't be hosted or joined from here.".to_owned()));
        }
        let (home, notices, wake) = (self.home.clone(), self.notices.clone(), self.wake.clone());
        Ok(Connector {
            name: self.name_at_tables(),
            home,
            notices,
            wake,
            reach: self.reach.clone(),
        })
    }

    /// The game at a table that has been reached.
    pub fn sit_down(&mut self, client: Client) -> Result<ActiveGame, Failure> {
        let (home, aids, has_seat) =
            (self.home.clone(), self.aids.clone(), client.seat().is_some());
        let mut active =
            ActiveGame::remote(client, home, aids, self.audience(), self.facilities())?;
        // It may have ended while this player was away.
        active.counts |= has_seat && !self.has_met_in(&active);
        Ok(active)
    }
    /// A person is asked once, before their first new seat. A script or a program never is.
    pub fn must_ask_name(&mut self, destination: &Destination) -> bool {
        matches!(destination, Destination::New(..) | Destination::Invited(_))
            && self.permissions.interrupt
            && self.name().is_empty()
            && !self.setups().was_asked_name
    }

    /// An empty answer is an answer too.
    pub fn answer_name(&mut self, typed: &str) -> Result<(), Refusal> {
        let name = player_name(typed)?;
        self.check_name(&name)?;
        if !name.is_empty() {
            self.prefer(Preference::Name, &name);
        }
        self.remember(|setups| setups.was_asked_name = true);
        Ok(())
    }

    /// Whether the player has yet to play a game, here or over a network.
    pub fn is_new_to(&mut self, game: &AnyGame) -> bool {
        let (id, setups) = (game.info.id, self.setups());
        !setups.games.contains_key(id) && !setups.guest_at.contains(id)
    }

    pub(super) fn note_known(&mut self, game: &AnyGame) {
        let id = game.info.id;
        if self.is_new_to(game) {
            self.remember(move |setups| _ = setups.guest_at.insert(id.to_owned()));
        }
    }

    /// True once for each game, for a guest who has never played it.
    pub fn offers_rules(&mut self, active: &ActiveGame) -> bool {
        let is_new = active.peers().is_some_and(Peers::is_guest)
            && !active.is_over()
            && self.is_new_to(active.game);
        if is_new {
            self.note_known(active.game);
        }
        is_new
    }

    /// The terminal's bell is for a person who hasn't turned the sound off.
    pub fn has_bell(&self) -> bool {
        self.permissions.interrupt && self.settings.switch(Preference::Sound) != Some(false)
    }
}
