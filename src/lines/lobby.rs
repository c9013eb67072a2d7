//! A server's lobby, as lines.

use super::json::Topic;
use super::{Exit, Lines};
use crate::arcade::challenge::Tempo;
use crate::arcade::lobby::{Action, Entry, Lobby, NO_TABLES};
use crate::arcade::{FAREWELL, Start};
use crate::catalog::online_game;
use crate::engine::text::{first_word, narrowed};
use crate::engine::typed::is_quit;
use crate::engine::{Failure, Refusal};
use crate::net::{Destination, Venue};
use crate::playable::{Passage, glossary};

const WORDS: [(&str, &str); 3] = [
    ("open GAME", "settings may follow: open ur pieces 3"),
    ("look", "list the tables again"),
    ("menu", "go to the menu; quit leaves"),
];
const VISITORS_WORDS: [(&str, &str); 3] = [
    ("challenge", "end it with now or days N, to say when: challenge Bo ur days 3"),
    ("watch NAME", "look on at their table"),
    ("who", "say who else is here"),
];

impl Lines<'_> {
    pub(super) fn lobby(&mut self, typed: &str) -> Result<Exit, Failure> {
        let nowhere = || Failure::Unusable("Name the server, as in: lobby HOST:PORT".to_owned());
        let address = self.arcade.lobby_address(typed).ok_or_else(nowhere)?;
        let mut lobby = self.list_tables(&address)?;
        self.arcade.remember_lobby(&lobby);
        self.console.say(&[vec!["".into()], words(&lobby)].concat())?;
        loop {
            let line = self.console.ask(Topic::Lobby(&lobby))?;
            match self.choose_in_lobby(&mut lobby, &line) {
                Ok(Some(exit)) => return Ok(exit),
                Ok(None) => {}
                Err(stop @ (Failure::Stopped | Failure::Strict { .. })) => return Err(stop),
                Err(failure) => self.console.refuse(failure.into(), Topic::Lobby(&lobby))?,
            }
        }
    }

    fn list_tables(&mut self, address: &str) -> Result<Lobby, Failure> {
        let lobby = self.arcade.lobby_fetcher(address)?()?;
        let mut said = vec!["".into(), Passage::Heading(format!("The lobby at {}", lobby.address))];
        said.extend(lobby.tables.is_empty().then(|| NO_TABLES.into()));
        said.extend(glossary(lobby.entries().iter().map(row).collect()));
        let leaders = lobby.leaders_by_game().into_iter().map(|(game, leaders)| {
            let each = leaders.iter().map(|(name, rating)| format!("{name} {rating}"));
            (game.info.name.to_owned(), each.collect::<Vec<_>>().join(", "))
        });
        let leaders = glossary(leaders.collect());
        if !leaders.is_empty() {
            said.extend(["".into(), "The leaders by rating:".into()].into_iter().chain(leaders));
        }
        self.console.say(&said).map(|()| lobby)
    }

    /// Who else is here. A person is told what can be done about them too.
    pub(super) fn who(&self) -> Result<Vec<Passage>, Failure> {
        let mut said = Vec::from_iter(self.arcade.other_visitors(usize::MAX).map(Into::into));
        if self.arcade.permissions.interrupt {
            let entries = self.arcade.own_lobby()?.entries_for_visitors();
            said.extend(glossary(entries.iter().map(row).collect()));
        }
        Ok(said)
    }

    /// `None` if the line was answered on the spot.
    fn choose_in_lobby(&mut self, lobby: &mut Lobby, line: &str) -> Result<Option<Exit>, Failure> {
        let narrow = narrowed(line);
        let (word, rest) = first_word(&narrow);
        let start = match (&*word, rest) {
            ("" | "look" | "refresh", "") => None,
            ("help" | "?", "") => return self.console.say(&words(lobby)).map(|()| None),
            ("who", "") if lobby.visitors.is_some() => {
                return self.console.say(&self.who()?).map(|()| None);
            }
            ("menu", "") => return Ok(Some(Exit::Menu)),
            _ if is_quit(&narrow) => {
                self.console.say(&[FAREWELL.into()])?;
                return self.console.note(Topic::Lobby(lobby)).map(|()| Some(Exit::Quit));
            }
            ("open", game) => Some(Start::Connect(self.table_to_open(lobby, game)?)),
            ("table", "") => Some(Start::WaitingTable),
            ("challenge", _) => {
                Some(Start::Connect(self.arcade.read_challenge(first_word(line).1)?))
            }
            _ => self.arcade.act(lobby, action(lobby, &word, rest)?)?,
        };
        match start {
            Some(replay @ Start::ReplayOf(_)) => self.begin(replay).map(|_| None),
            Some(start) => self.begin(start).map(Some),
            None => {
                *lobby = self.list_tables(&lobby.address)?;
                Ok(None)
            }
        }
    }

    fn table_to_open(&mut self, lobby: &Lobby, line: &str) -> Result<Destination, Failure> {
        let mut words = line.split_whitespace().collect();
        let tempo = Tempo::split_off(&mut words)?.unwrap_or(Tempo::Now);
        let (game, chosen) = online_game(&words.join(" "))?;
        let mut plan = self.arcade.plan(game, &chosen)?;
        plan.seat_two_friends();
        plan.players = self.arcade.options.players().unwrap_or(plan.players);
        let terms = tempo.applied_to(self.arcade.open_terms(game));
        plan.hosted(&Venue::Server(lobby.address.clone()), terms)
    }
}

fn row(entry: &Entry) -> (String, String) {
    (entry.typed.clone(), format!("{}: {}", entry.title, entry.details.join(", ")))
}

fn words(lobby: &Lobby) -> Vec<Passage> {
    let visitors = VISITORS_WORDS.into_iter().filter(|_| lobby.visitors.is_some());
    glossary(visitors.chain(WORDS).map(|(word, help)| (word.to_owned(), help.to_owned())).collect())
}

fn action(lobby: &Lobby, verb: &str, rest: &str) -> Result<Action, Refusal> {
    let typed = format!("{verb} {rest}");
    let is_typed = |it: &Entry| it.needs_no_more() && it.typed.eq_ignore_ascii_case(typed.trim());
    if let Some(entry) = lobby.entries().into_iter().find(is_typed) {
        return Ok(entry.action);
    }
    let start = match (verb, verb.parse(), rest.parse()) {
        (_, Ok(number), _) if rest.is_empty() => table(lobby, None, number),
        ("join" | "watch", _, Ok(number)) => table(lobby, Some(verb), number),
        ("join" | "watch", ..) if !rest.is_empty() => lobby.way_to_visitor(rest),
        _ => Err(Refusal::new("Type one of the lines that look lists, or help, or menu.")),
    };
    start.map(Action::start)
}

fn table(lobby: &Lobby, verb: Option<&str>, number: usize) -> Result<Start, Refusal> {
    match number.checked_sub(1).and_then(|index| lobby.tables.get(index)) {
        None => Err(Refusal::new("No table has that number. Type look for the list.")),
        Some(table) if verb.is_none_or(|verb| verb == table.verb()) => Ok(lobby.way_to(table)),
        Some(table) => {
            let why =
                if table.has_room() { "That game hasn't started" } else { "Every seat is taken" };
            Err(Refusal::new(format!("{why}. Type {} {number}.", table.verb())))
        }
    }
}
