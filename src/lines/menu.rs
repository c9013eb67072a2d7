//! The menu, as lines.

use super::json::Topic;
use super::{Exit, Lines};
use crate::arcade::daily::{self, Daily};
use crate::arcade::menu_line::MenuLine;
use crate::arcade::{Arcade, FAREWELL, Start, explain, trophies};
use crate::art::cards::{self, Deck, DeckFiles, Size};
use crate::catalog::{self, CABINETS, Cabinet, Shelf};
use crate::engine::cards::Face;
use crate::engine::grammar::count;
use crate::engine::text::{first_word, yes_or_no};
use crate::engine::{Choices, Failure};
use crate::net::Destination;
use crate::playable::{AnyGame, Info, Passage, glossary};
use crate::store::SharedFile;
use crate::store::achievements::Achievements;
use crate::store::saves::SaveFolder;
use crate::store::settings::{Preference, Settings};

const WORDS: [(&str, &str); 13] = [
    ("help", "show this menu again"),
    ("cards", "show the deck, or the cards that you name after it"),
    ("scores", "show the score tables"),
    ("daily", "play today's challenge, or that of a game or a date after it"),
    ("calendar", "show this month's medals"),
    ("puzzle GAME", "play a puzzle of ur or pegs"),
    ("history", "list your games; replay N and review N open one"),
    ("trophies", "show your trophies and collections"),
    ("settings", "show the settings; settings KEY VALUE changes one"),
    ("resume", "go on with your latest unfinished game"),
    ("discard", "throw that game away; a network game is resigned"),
    ("join INVITE", "take a seat in a friend's game"),
    ("lobby ADDR", "show a server's open tables, to join, watch or open one"),
];

impl Lines<'_> {
    pub(super) fn menu(&mut self) -> Result<(), Failure> {
        self.came_from_menu = true;
        self.show_menu()?;
        loop {
            let line = self.console.ask(Topic::Menu)?;
            match self.choose(&line) {
                Ok(Some(Exit::Quit)) => return Ok(()),
                Ok(Some(Exit::Back | Exit::Menu | Exit::Wait)) => self.show_menu()?,
                Ok(None) => {}
                Err(stop @ (Failure::Stopped | Failure::Strict { .. })) => return Err(stop),
                Err(failure) => self.console.refuse(failure.into(), Topic::Menu)?,
            }
        }
    }

    fn show_menu(&mut self) -> Result<(), Failure> {
        let games = CABINETS.iter().zip(1..).map(|(cabinet, tokens)| {
            let info = cabinet.info();
            let blurb = info.blurb.replace('\n', " ");
            (count(tokens, "token"), format!("{} ({}). {blurb}", info.name, info.playing_time))
        });
        let mut said =
            vec!["".into(), Passage::Heading("Welcome to Jack's Arcade".to_owned()), "".into()];
        said.extend(glossary(games.collect()));
        said.extend([
            "".into(),
            "Type how many tokens to put in, or one of these. Anything else leaves.".into(),
        ]);
        said.extend(glossary(WORDS.map(|(word, help)| (word.to_owned(), help.to_owned())).into()));
        let others = self.arcade.other_visitors(8).filter(|_| self.arcade.permissions.interrupt);
        said.extend(
            others
                .map(|others| format!("{others} Type who to challenge or watch somebody.").into()),
        );
        self.arcade.writer.flush();
        if self.arcade.kept_in().is_some_and(|home| !SaveFolder::Unfinished.list(&home).is_empty())
        {
            said.push("You have an unfinished game. Type resume to continue it.".into());
        }
        self.console.say(&said)?;
        self.console.tell_agenda()
    }

    /// `None` if the line was answered on the spot.
    fn choose(&mut self, line: &str) -> Result<Option<Exit>, Failure> {
        let said = match MenuLine::read_for(self.arcade, line) {
            MenuLine::Cabinet(index) => match CABINETS[index] {
                Cabinet::Shelf(shelf) if self.arcade.permissions.interrupt => self.shelf(shelf),
                cabinet => return self.play_from_menu(cabinet.first_game()?),
            },
            MenuLine::Game(name) => return self.play_from_menu(self.arcade.find_game(name)?),
            MenuLine::Resume(which) => {
                let start = self.arcade.find_save(which)?;
                return self.begin(start).map(Some);
            }
            MenuLine::Join(invite) => {
                let invite = self.arcade.reach.invite(invite)?;
                return self.begin(Start::Connect(Destination::Invited(invite))).map(Some);
            }
            MenuLine::Lobby(address) => return self.lobby(address).map(Some),
            MenuLine::Discard(game) => self.discard(game)?,
            MenuLine::Daily(words) => {
                return self.begin(Start::Daily(Daily::named(words)?)).map(Some);
            }
            MenuLine::Calendar(words) => {
                self.arcade.writer.flush();
                let achieved = Achievements::load(&self.arcade.home, &self.arcade.notices);
                daily::calendar(Daily::named(words)?.day, None, &achieved)
            }
            MenuLine::History(game) => {
                let only = (!game.is_empty()).then(|| self.arcade.find_game(game)).transpose()?;
                self.history(only)
            }
            wanted @ (MenuLine::Replay(number) | MenuLine::Review(number)) => {
                let start =
                    self.arcade.start_past(number, matches!(wanted, MenuLine::Review(_)))?;
                return self.begin(start).map(|_| None);
            }
            MenuLine::Puzzle(game) => {
                let plan = self.arcade.plan(catalog::find(game)?, &Choices::default())?;
                return self.begin(Start::Puzzles(plan)).map(Some);
            }
            MenuLine::Trophies => {
                self.arcade.writer.flush();
                let Arcade { home, notices, .. } = &self.arcade;
                trophies::passages(&Achievements::load(home, notices), home)
            }
            MenuLine::Who => self.who()?,
            MenuLine::Challenge(words) => {
                let destination = self.arcade.read_challenge(words)?;
                return self.begin(Start::Connect(destination)).map(Some);
            }
            MenuLine::Visit(name) => {
                return self.begin(self.arcade.own_lobby()?.way_to_visitor(name)?).map(Some);
            }
            MenuLine::WaitingTable => return self.begin(Start::WaitingTable).map(Some),
            MenuLine::Help => return Ok(Some(Exit::Menu)),
            MenuLine::Cards(names) => self.cards(names)?,
            MenuLine::Scores(game) => {
                let only = (!game.is_empty()).then(|| self.arcade.find_game(game)).transpose()?;
                self.arcade.writer.flush();
                explain::scores(&self.arcade.scores(), only, &self.arcade.home)
            }
            MenuLine::Settings(change) => self.settings(change)?,
            MenuLine::NearMiss { line, name } => {
                self.console.say(&[format!("Did you mean {name}? (yes or no)").into()])?;
                let answer = self.console.ask(Topic::Menu)?;
                return match yes_or_no(&answer) {
                    Some(false) => Ok(None),
                    None if !answer.is_empty() => self.choose(&answer),
                    _ => self.choose(line),
                };
            }
            MenuLine::Quit | MenuLine::Unlisted => {
                self.console.say(&[FAREWELL.into()])?;
                return self.console.note(Topic::Menu).map(|()| Some(Exit::Quit));
            }
        };
        self.console.say(&said).map(|()| None)
    }

    fn play_from_menu(&mut self, game: &'static AnyGame) -> Result<Option<Exit>, Failure> {
        let plan = self.arcade.plan(game, &Choices::default())?;
        self.begin(Start::Play(plan)).map(Some)
    }

    fn shelf(&self, shelf: Shelf) -> Vec<Passage> {
        let row = |game: &AnyGame| {
            let Info { id, name, playing_time, blurb, .. } = game.info;
            ((*id).to_owned(), format!("{name} ({playing_time}). {blurb}"))
        };
        let mut said = glossary(shelf.games(&self.arcade.home).into_iter().map(row).collect());
        said.push("Type one of these names to play it.".into());
        said
    }

    fn discard(&mut self, game: &str) -> Result<Vec<Passage>, Failure> {
        let only = (!game.is_empty()).then(|| self.arcade.find_game(game)).transpose()?;
        self.arcade.writer.flush();
        let saves = SaveFolder::Unfinished.list(&self.arcade.home);
        let latest = saves.iter().find(|saved| only.is_none_or(|only| only.info.id == saved.game));
        let saved =
            latest.ok_or(Failure::Failed("There is no unfinished game to discard.".into()))?;
        let name = catalog::find(&saved.game).map_or(&*saved.game, |game| game.info.name);
        let warning = format!("{name}, of {}. {}", saved.when(), explain::discarding(&saved.path));
        if !self.agrees(&warning, "Discard it", Topic::Question)? {
            return Ok(vec!["It is kept.".into()]);
        }
        self.arcade.discard(&saved.path)?;
        self.arcade.writer.flush();
        Ok(vec!["It is discarded.".into()])
    }

    fn cards(&self, names: &str) -> Result<Vec<Passage>, Failure> {
        let faces = cards::named(names)?;
        let printer = &self.console.printer;
        let (glyphs, columns) = (printer.theme.glyphs, printer.columns.into());
        let rows = self.arcade.deck.lines(&faces, Size::Small, glyphs, columns);
        let names: Vec<String> = faces.into_iter().map(Face::name).collect();
        Ok(vec![Passage::picture(rows, format!("{}.", names.join(", ")))])
    }

    /// A folder is kept by its whole path, so that it is found from anywhere.
    fn checked_deck(&self, name: String) -> Result<String, Failure> {
        if DeckFiles::folder(&name).is_none() {
            return Ok(name.to_lowercase());
        }
        let found = self.arcade.find_deck(&name)?;
        if found != name {
            return Deck::open(&found).map(|_| name);
        }
        let folder = self.arcade.permissions.path(&name, "settings deck mine")?;
        let name = std::path::absolute(folder)?.display().to_string();
        Deck::open(&name)?;
        Ok(name)
    }

    fn settings(&mut self, change: &str) -> Result<Vec<Passage>, Failure> {
        let (key, value) = first_word(change);
        // A key alone only asks. `name ""` clears the name.
        let is_known = Preference::ALL.iter().any(|preference| preference.key() == key);
        if !value.is_empty() || !key.is_empty() && !is_known {
            let (preference, value) = Preference::read(&key, &value.trim_matches('"').into())
                .map_err(|why| Failure::Unusable(format!("That can't be set: {why}.")))?;
            let value =
                if preference == Preference::Deck { self.checked_deck(value)? } else { value };
            if preference == Preference::Name {
                self.arcade.check_name(&value)?;
            }
            self.arcade.prefer(preference, &value);
            self.arcade.writer.flush();
            self.console.printer.theme = self.arcade.theme();
        }
        let stored = Settings::load(&self.arcade.home, &self.arcade.notices);
        let row = |preference: Preference| {
            let value = Some(stored.get(preference)).filter(|value| !value.is_empty());
            let value = value.unwrap_or("not set");
            let choices = match preference {
                Preference::Deck => self.arcade.decks().join(", "),
                _ => preference.values().join(", "),
            };
            let choices = Some(choices).filter(|choices| !choices.is_empty());
            (
                preference.key().to_owned(),
                format!("{value} ({})", choices.as_deref().unwrap_or("any text")),
            )
        };
        Ok(glossary(Preference::ALL.map(row).into()))
    }
}
