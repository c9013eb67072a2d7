//! A server's lobby: its open tables, the player's own games, recent games and the leaders.

mod entries;

use chrono::Datelike;
use serde::Serialize;

pub use self::entries::{Action, Entry};
use super::{Arcade, Start, daily};
use crate::active_game::help;
use crate::catalog;
use crate::engine::grammar::{count, list};
use crate::engine::text::{player_name, printable};
use crate::engine::{Choices, Failure, Level, Player, Record, Refusal};
use crate::net::overview::{Leader, Overview, RecentGame, TableSummary};
use crate::net::wire::{Listing, Presence, Terms};
use crate::net::{Code, Connector, Destination, Fingerprint, Invite, Venue};
use crate::playable::AnyGame;
use crate::store::Names;

pub const NO_TABLES: &str = "No table is open just now.";

/// A lobby at one moment.
#[derive(Serialize)]
pub struct Lobby {
    pub address: String,
    /// Those that want players come first.
    pub tables: Vec<OpenTable>,
    pub yours: Vec<TableSummary>,
    pub recent: Vec<RecentGame>,
    pub leaders: Vec<Leader>,
    /// In a public arcade, the others who are here and have a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visitors: Option<Vec<String>>,
    #[serde(skip)]
    key: Fingerprint,
    /// The table that this player has left waiting.
    #[serde(skip)]
    waiting: Option<Code>,
}

#[derive(Serialize)]
pub struct OpenTable {
    #[serde(skip)]
    pub game: &'static AnyGame,
    /// What `arcade join` would take.
    #[serde(serialize_with = "as_text")]
    invite: Invite,
    /// This player has left a seat there.
    #[serde(skip)]
    is_own: bool,
    #[serde(flatten)]
    pub listing: Listing,
}

fn as_text<S: serde::Serializer>(invite: &Invite, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(invite)
}

/// Names from a server, fit to show.
pub(super) fn names_in_words<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let shown = |name: &String| player_name(name).ok().filter(|name| !name.is_empty());
    list(names.into_iter().map(|name| shown(name).unwrap_or("somebody".to_owned())), "and")
}

/// A game's name from a server, fit to show.
pub(super) fn title_of(text: &str) -> String {
    format!("{:.40}", printable(text).replace('\n', " "))
}

/// The game that the computers play today, for anybody who wants to watch.
fn exhibition() -> &'static AnyGame {
    let games: Vec<_> = catalog::online_games().filter(|game| !game.is_race).collect();
    let today = games.get(daily::today().ordinal() as usize % games.len().max(1));
    today.copied().unwrap_or(catalog::CABINETS[0].kind())
}

impl Lobby {
    /// A game that this arcade doesn't have is left out.
    fn fetch(connector: &Connector, address: &str, waiting: Option<Code>) -> Result<Self, Failure> {
        let (address, key, Overview { tables, yours, recent, leaders }) =
            connector.overview(address)?;
        let mut lobby = Self {
            address,
            tables: Vec::new(),
            yours,
            recent,
            leaders,
            visitors: None,
            key,
            waiting,
        };
        let table = |listing: Listing| {
            let game = catalog::of_setup(&listing.game, &listing.setup).ok()?;
            let invite = lobby.invite_to(&listing.code);
            let is_own = connector.seat_from(&invite).is_some()
                || lobby.waiting.as_ref() == Some(&listing.code);
            let is_among_yours = lobby.yours.iter().any(|own| own.code == listing.code);
            (!is_among_yours).then_some(OpenTable { game, invite, is_own, listing })
        };
        lobby.tables = tables.into_iter().filter_map(table).collect();
        Ok(lobby)
    }

    fn invite_to(&self, code: &Code) -> Invite {
        Invite { address: self.address.clone(), code: code.clone(), key: Some(self.key.clone()) }
    }

    /// A seat if one is free, and otherwise a place to watch from.
    pub fn way_to(&self, table: &OpenTable) -> Start {
        match table.invite.clone() {
            invite if self.waiting.as_ref() == Some(&invite.code) => Start::WaitingTable,
            invite if table.has_room() => Start::Connect(Destination::Invited(invite)),
            invite => Start::Connect(Destination::Watched(invite)),
        }
    }

    fn table_of(&self, is_named: impl Fn(&str) -> bool) -> Option<&OpenTable> {
        let is_them = |player: &Presence| player.connected && is_named(&player.name);
        self.tables.iter().find(|table| table.listing.players.iter().flatten().any(is_them))
    }

    pub fn way_to_visitor(&self, name: &str) -> Result<Start, Refusal> {
        let nowhere = || Refusal::new(format!("{name:.40} isn't at an open table just now."));
        self.table_of(|other| Names::are_alike(other, name))
            .map(|table| self.way_to(table))
            .ok_or_else(nowhere)
    }

    /// Each game that has any, with their names and ratings from the best.
    pub fn leaders_by_game(&self) -> Vec<(&'static AnyGame, Vec<(String, i32)>)> {
        let of = |game: &'static AnyGame| {
            let leaders = self.leaders.iter().filter(|leader| leader.game == game.info.id);
            (game, Vec::from_iter(leaders.map(|it| (names_in_words([&it.name]), it.rating))))
        };
        catalog::online_games().map(of).filter(|(_, leaders)| !leaders.is_empty()).collect()
    }
}

impl OpenTable {
    pub fn has_room(&self) -> bool {
        self.is_own || self.listing.free_seats() > 0
    }

    pub fn verb(&self) -> &'static str {
        if self.has_room() { "join" } else { "watch" }
    }

    pub fn players(&self) -> String {
        let seated = || self.listing.players.iter().flatten();
        let people =
            seated().filter(|it| it.computer.is_none()).map(|it| names_in_words([&it.name]));
        let computers = match seated().filter_map(|it| it.computer).collect::<Vec<_>>()[..] {
            [] => None,
            [level] => Some(format!("the {level} computer")),
            ref several => Some(count(several.len(), "computer")),
        };
        list(people.chain(computers), "and")
    }

    /// The free seats or the watchers, and whatever is unusual about the game.
    pub fn details(&self) -> Vec<String> {
        let Listing { setup, terms, watchers, .. } = &self.listing;
        let others = match (self.listing.free_seats(), watchers) {
            _ if self.is_own => "your seat is kept".to_owned(),
            (0, _) if self.listing.over => "between games".to_owned(),
            (0, 0) => "in play".to_owned(),
            (0, _) => format!("{watchers} watching"),
            (free, _) => format!("{} free", count(free, "seat")),
        };
        let settings = help::unusual_settings(self.game, setup);
        let rated = Vec::from_iter(self.listing.rated.then(|| "rated".to_owned()));
        [vec![others], rated, settings, help::terms(self.game, *terms)].concat()
    }
}

/// A record from a server may only be of a game that names no file.
fn vetted(mut record: Record) -> Result<Record, Failure> {
    if !catalog::of_setup(&record.game, &record.setup)?.info.seating.plays_online() {
        return Err(Failure::Failed("That game isn't played over a network.".to_owned()));
    }
    record.clean_names()?;
    Ok(record)
}

impl Arcade {
    /// Work that asks a server for its lobby, and may be done on any thread.
    pub fn lobby_fetcher(
        &self,
        address: &str,
    ) -> Result<impl FnOnce() -> Result<Lobby, Failure> + Send + use<>, Failure> {
        let (connector, address) = (self.connector()?, address.to_owned());
        let (visitors, waiting) = (self.visitors.clone(), self.agenda.table_code());
        Ok(move || {
            let lobby = Lobby::fetch(&connector, &address, waiting)?;
            Ok(Lobby { visitors: visitors.map(|list| list.names_here()), ..lobby })
        })
    }

    /// That of the public arcade which this visitor is in.
    pub fn own_lobby(&self) -> Result<Lobby, Failure> {
        self.lobby_fetcher(&self.reach.only_server().unwrap_or_default())?()
    }

    /// Returns what to start, unless the action is done already or has questions to ask.
    pub fn act(&mut self, lobby: &Lobby, action: Action) -> Result<Option<Start>, Failure> {
        Ok(Some(match action {
            Action::Start(start) => *start,
            Action::Replay(id) => {
                Start::ReplayOf(Box::new(vetted(self.connector()?.record(&lobby.address, id)?)?))
            }
            Action::WatchComputers => {
                let mut plan = self.plan(exhibition(), &Choices::default())?;
                plan.players.fill(Player::Computer(Level::Hard));
                Start::Play(plan)
            }
            Action::Decline(code) => {
                if self.agenda.table_code().as_ref() == Some(&code) {
                    self.agenda.take_table()?;
                    return Ok(None);
                }
                return self.connector()?.decline(&lobby.address, code).map(|()| None);
            }
            Action::Open | Action::Challenge(_) => return Ok(None),
        }))
    }

    /// The one that was typed, or else that of `--server`, or else the last.
    pub fn lobby_address(&mut self, typed: &str) -> Option<String> {
        match (typed.trim(), &self.options.venue) {
            ("", Venue::Server(address)) => Some(address.clone()),
            ("", _) => self.setups().lobby.clone(),
            // An invite names its server too.
            (typed, _) => Some(typed.parse().map_or(typed.to_owned(), |it: Invite| it.address)),
        }
    }

    pub fn remember_lobby(&mut self, lobby: &Lobby) {
        let address = Some(lobby.address.clone());
        if self.setups().lobby != address {
            self.remember(move |setups| setups.lobby.clone_from(&address));
        }
    }

    /// For a table that is opened from a lobby. A race keeps its own time.
    pub fn open_terms(&self, game: &AnyGame) -> Terms {
        let terms = self.options.terms;
        let terms = if game.is_race { Terms { clock: None, days: None, ..terms } } else { terms };
        Terms { open: true, ..terms }
    }
}
