//! Everything that can be done from a lobby, as a list that the full screen and lines both show.

use std::time::{Duration, UNIX_EPOCH};

use super::{Lobby, OpenTable, names_in_words, title_of};
use crate::active_game::help;
use crate::arcade::Start;
use crate::arcade::daily::{Daily, today};
use crate::art::Tone;
use crate::catalog;
use crate::engine::grammar::count;
use crate::net::overview::{RecentGame, Status, TableSummary};
use crate::net::{Code, Destination};

#[derive(Clone)]
pub struct Entry {
    /// What chooses it in lines. Its first word is its verb.
    pub typed: String,
    pub title: String,
    pub accent: Tone,
    /// Who is there comes first.
    pub details: Vec<String>,
    pub action: Action,
    /// Tells it from the others, wherever it moves in the list.
    pub identity: String,
    /// Somebody is waiting for a player.
    pub is_wanted: bool,
}

#[derive(Clone)]
pub enum Action {
    Start(Box<Start>),
    /// Turns a challenge down, or takes one back.
    Decline(Code),
    Replay(u64),
    WatchComputers,
    /// These have questions to ask first.
    Open,
    Challenge(Option<String>),
}

impl Action {
    pub fn start(start: Start) -> Self {
        Self::Start(Box::new(start))
    }
}

impl Entry {
    fn new(typed: impl Into<String>, title: impl Into<String>, action: Action) -> Self {
        let (typed, title) = (typed.into(), title.into());
        let (identity, details) = (format!("{typed} {title}"), Vec::new());
        Self { typed, title, accent: Tone::Yellow, details, action, identity, is_wanted: false }
    }

    fn with(self, details: &str) -> Self {
        Self { details: vec![details.to_owned()], ..self }
    }

    pub fn verb(&self) -> &str {
        self.typed.split(' ').next().unwrap_or_default()
    }

    /// Whether its line is whole as it stands.
    pub fn needs_no_more(&self) -> bool {
        !matches!(self.action, Action::Open | Action::Challenge(_))
    }
}

fn accent_of(game: &str) -> Tone {
    catalog::find(game).map_or(Tone::Yellow, |game| game.info.accent)
}

impl Lobby {
    pub fn entries(&self) -> Vec<Entry> {
        let open = Entry::new("open GAME", "A table of your own", Action::Open);
        let daily = Daily::new(None, today());
        let daily = Entry::new("daily", "Today's challenge", Action::start(Start::Daily(daily)))
            .with(&format!("{}, the same for everybody", daily.game.info.name));
        let computers = Entry::new("watch computers", "The computers", Action::WatchComputers)
            .with(&format!("{}, at their hard level", super::exhibition().info.name));
        let mut entries: Vec<_> = self.yours.iter().zip(1..).flat_map(|it| self.own(it)).collect();
        entries.push(open.with("Anyone here can join it, or watch"));
        entries.extend(self.tables.iter().zip(1..).map(|(table, at)| self.table(table, at)));
        entries.extend(self.visitors.is_some().then(challenge_by_name));
        entries.extend([daily, computers]);
        entries.extend(self.recent.iter().zip(1..).map(replay));
        entries
    }

    /// What can be done about each of the others who are here.
    pub fn entries_for_visitors(&self) -> Vec<Entry> {
        let of = |name: &String| {
            let action = Action::Challenge(Some(name.clone()));
            let challenge = Entry::new(format!("challenge {name} GAME"), name, action);
            let at_a_table = self.table_of(|other| other == name).map(|table| {
                let doing = if table.has_room() { "Wants" } else { "Is playing" };
                let action = Action::start(self.way_to(table));
                Entry::new(format!("{} {name}", table.verb()), name, action)
                    .with(&format!("{doing} {}", table.game.info.name))
            });
            at_a_table.into_iter().chain([challenge.with("To a game now, or by correspondence")])
        };
        let by_name = match self.visitors.as_deref() {
            Some([]) => challenge_by_name().with("Nobody else here has given a name yet"),
            _ => challenge_by_name(),
        };
        self.visitors.iter().flatten().flat_map(of).chain([by_name]).collect()
    }

    fn table(&self, table: &OpenTable, number: usize) -> Entry {
        let (info, action) = (table.game.info, Action::start(self.way_to(table)));
        Entry {
            accent: info.accent,
            details: [vec![format!("with {}", table.players())], table.details()].concat(),
            identity: table.listing.code.to_string(),
            is_wanted: table.has_room(),
            ..Entry::new(format!("{} {number}", table.verb()), info.name, action)
        }
    }

    fn own(&self, (table, number): (&TableSummary, usize)) -> Vec<Entry> {
        let start = match self.waiting.as_ref() == Some(&table.code) {
            true => Start::WaitingTable,
            false => Start::Connect(Destination::Invited(self.invite_to(&table.code))),
        };
        let entry = |verb: &str, action, details| Entry {
            accent: accent_of(&table.game),
            details,
            identity: format!("{verb} {}", table.code),
            ..Entry::new(format!("{verb} {number}"), title_of(&table.title), action)
        };
        let (verb, refusal) = match table.status {
            Status::Challenged => ("accept", Some("decline")),
            Status::Unanswered => ("play", Some("withdraw")),
            _ => ("play", None),
        };
        let is_wanted =
            matches!(table.status, Status::Challenged | Status::YourTurn | Status::Over);
        let first = Entry { is_wanted, ..entry(verb, Action::start(start), details(table)) };
        let refusal = refusal
            .map(|verb| entry(verb, Action::Decline(table.code.clone()), vec![standing(table)]));
        [first].into_iter().chain(refusal).collect()
    }
}

fn challenge_by_name() -> Entry {
    Entry::new("challenge NAME GAME", "Somebody by name", Action::Challenge(None))
        .with("Here or not, with days for each move")
}

fn standing(table: &TableSummary) -> String {
    let others = names_in_words(&table.others);
    match table.status {
        Status::Challenged => format!("{others} challenges you"),
        Status::YourTurn => format!("your turn against {others}"),
        Status::Over => format!("your game with {others} has ended"),
        Status::TheirTurn => format!("waiting for {others} to move"),
        Status::Unanswered | Status::SeatFree if table.others.is_empty() => {
            "waiting for a player".to_owned()
        }
        Status::Unanswered | Status::SeatFree => format!("waiting for {others} to answer"),
    }
}

fn details(table: &TableSummary) -> Vec<String> {
    let left = table.due.and_then(|due| UNIX_EPOCH.checked_add(Duration::from_secs(due)));
    let left = left.map(|due| due.duration_since(std::time::SystemTime::now()).unwrap_or_default());
    let mut details = vec![standing(table)];
    details.extend(left.map(|left| format!("{} left", help::time_in_words(left))));
    if let Ok(game) = catalog::find(&table.game) {
        details.extend(help::terms(game, table.terms).into_iter().filter(|_| left.is_none()));
        details.extend(help::unusual_settings(game, &table.setup));
    }
    details
}

fn replay((game, number): (&RecentGame, usize)) -> Entry {
    let (winners, losers) = (names_in_words(&game.winners), names_in_words(&game.losers));
    let result = match (&game.winners[..], &game.losers[..]) {
        ([], _) | (_, []) => format!("{winners}{losers} drew"),
        _ => format!("{winners} beat {losers}"),
    };
    Entry {
        accent: accent_of(&game.game),
        details: vec![result, count(game.moves, "move"), title_of(&game.date)],
        identity: format!("replay {}", game.id),
        ..Entry::new(format!("replay {number}"), title_of(&game.title), Action::Replay(game.id))
    }
}
