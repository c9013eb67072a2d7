//! A server's lobby, as lines.

use super::json::Topic;
use super::{Exit, Lines};
use crate::arcade::FAREWELL;
use crate::arcade::lobby::{Lobby, NO_TABLES, OpenTable};
use crate::catalog::online_game;
use crate::engine::text::{first_word, narrowed};
use crate::engine::typed::is_quit;
use crate::engine::{Failure, Refusal};
use crate::net::Venue;
use crate::playable::{Passage, glossary};

const WORDS: [(&str, &str); 5] = [
    ("join N", "take a seat at that table"),
    ("watch N", "look on at that game"),
    ("open GAME", "open a table of your own; settings may follow: open ur pieces 3"),
    ("look", "list the tables again"),
    ("menu", "go to the menu; quit leaves"),
];

impl Lines<'_> {
    pub(super) fn lobby(&mut self, typed: &str) -> Result<Exit, Failure> {
        let nowhere = || Failure::Unusable("Name the server, as in: lobby HOST:PORT".to_owned());
        let address = self.arcade.lobby_address(typed).ok_or_else(nowhere)?;
        let mut lobby = self.list_tables(&address)?;
        self.arcade.remember_lobby(&lobby);
        self.console.say(&[vec!["".into()], words()].concat())?;
        loop {
            let line = self.console.ask(Topic::Lobby(&lobby))?;
            match self.choose_table(&mut lobby, &line) {
                Ok(Some(exit)) => return Ok(exit),
                Ok(None) => {}
                Err(stop @ (Failure::Stopped | Failure::Strict { .. })) => return Err(stop),
                Err(failure) => self.console.refuse(failure.into(), Topic::Lobby(&lobby))?,
            }
        }
    }

    fn list_tables(&mut self, address: &str) -> Result<Lobby, Failure> {
        let lobby = Lobby::fetch(self.arcade.connector()?, address)?;
        let row = |(table, number): (&OpenTable, usize)| {
            let (name, details) = (table.game.info.name, table.details().join(", "));
            (
                format!("{} {number}", table.verb()),
                format!("{name}, with {}: {details}", table.players()),
            )
        };
        let mut said = vec!["".into(), Passage::Heading(format!("The lobby at {}", lobby.address))];
        said.extend(glossary(lobby.tables.iter().zip(1..).map(row).collect()));
        said.extend(lobby.tables.is_empty().then(|| NO_TABLES.into()));
        self.console.say(&said).map(|()| lobby)
    }

    /// `None` if the line was answered on the spot.
    fn choose_table(&mut self, lobby: &mut Lobby, line: &str) -> Result<Option<Exit>, Failure> {
        let line = narrowed(line);
        let (word, rest) = first_word(&line);
        let destination = match (&*word, rest) {
            ("" | "look" | "refresh", "") => {
                *lobby = self.list_tables(&lobby.address)?;
                return Ok(None);
            }
            ("help" | "?", "") => return self.console.say(&words()).map(|()| None),
            ("menu", "") => return Ok(Some(Exit::Menu)),
            _ if is_quit(&line) => {
                self.console.say(&[FAREWELL.into()])?;
                return self.console.note(Topic::Lobby(lobby)).map(|()| Some(Exit::Quit));
            }
            ("open", game) => {
                let (game, chosen) = online_game(game)?;
                let mut plan = self.arcade.plan(game, &chosen)?;
                plan.seat_two_friends();
                plan.players = self.arcade.options.players().unwrap_or(plan.players);
                plan.hosted(&Venue::Server(lobby.address.clone()), self.arcade.open_terms(game))?
            }
            (verb @ ("join" | "watch"), number) => table(lobby, Some(verb), number)?.way_in(),
            (number, "") if number.parse::<usize>().is_ok() => table(lobby, None, number)?.way_in(),
            _ => return Err(Refusal::new("Type join N, watch N, open GAME, look or menu.").into()),
        };
        self.connect(destination).map(Some)
    }
}

fn words() -> Vec<Passage> {
    glossary(WORDS.map(|(word, help)| (word.to_owned(), help.to_owned())).into())
}

fn table<'a>(lobby: &'a Lobby, verb: Option<&str>, number: &str) -> Result<&'a OpenTable, Refusal> {
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    match index.and_then(|index| lobby.tables.get(index)) {
        None => Err(Refusal::new("No table has that number. Type look for the list.")),
        Some(table) if verb.is_none_or(|verb| verb == table.verb()) => Ok(table),
        Some(table) => {
            let why =
                if table.has_room() { "That game hasn't started" } else { "Every seat is taken" };
            Err(Refusal::new(format!("{why}. Type {} {number}.", table.verb())))
        }
    }
}
