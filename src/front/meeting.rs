//! What a visit does about meeting other people: a name, a guest's rules, the bell, and leaving.

use std::path::Path;

use super::Visit;
use super::round::Round;
use crate::engine::text::player_name;
use crate::engine::{Failure, Refusal};
use crate::net::{self, Destination};
use crate::store::settings::Preference;
use crate::store::{Claim, SeatFile};

pub const NAME_QUESTION: &str = "What should the other players call you?";

impl Visit {
    /// A person is asked once, before their first new seat. A script or a program never is.
    pub fn must_ask_name(&mut self, destination: &Destination) -> bool {
        matches!(destination, Destination::New(..) | Destination::Invited(_))
            && self.permissions.keep_files
            && !self.options.json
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

    /// True once for each game, for a guest who has never played it.
    pub fn offers_rules(&mut self, round: &Round) -> bool {
        let id = round.game.info.id;
        let is_new = round.is_guest()
            && !round.is_over()
            && !self.setups().games.contains_key(id)
            && !self.setups().guest_at.contains(id);
        if is_new {
            self.remember(move |setups| _ = setups.guest_at.insert(id.to_owned()));
        }
        is_new
    }

    /// The terminal's bell is for a person who hasn't turned the sound off.
    pub fn has_bell(&self) -> bool {
        let is_person = !self.surroundings.piped && !self.options.json;
        is_person && self.settings.switch(Preference::Sound) != Some(false)
    }

    /// Throws away a save, a replay or a seat. A seat's game is resigned, which nothing waits for.
    pub fn discard(&mut self, path: &Path) -> Result<(), Failure> {
        if !SeatFile::is_at(path) {
            return self.forget(path);
        }
        let (claim, connector, home) = (self.claim(path)?, self.connector()?, self.home.clone());
        let notices = self.notices.clone();
        self.writer.run(move || {
            if let Err(why) = connector.give_up(&claim.path) {
                notices.add(format!("The seat is discarded, but the others weren't told. {why}"));
            }
            net::forget_hosting(&claim.path, &home);
            claim.remove_file();
            Ok(())
        });
        Ok(())
    }

    /// The same without a word to anybody, as for a seat whose table can't be reached.
    pub fn forget(&mut self, path: &Path) -> Result<(), Failure> {
        let claim = self.claim(path)?;
        net::forget_hosting(path, &self.home);
        claim.remove_file();
        Ok(())
    }

    fn claim(&mut self, path: &Path) -> Result<Claim, Failure> {
        self.writer.flush();
        Claim::take(path).ok_or(Failure::Failed("That game is open in another arcade.".to_owned()))
    }
}
