//! A server's lobby, or the visitors who are here, kept up to date while it is looked at.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};

use super::question::Question;
use super::{Setup, challenge};
use crate::arcade::lobby::{Action, Entry, Lobby};
use crate::art::{BOLD, Border, Canvas, Hotspots, Input, PLAIN, Tone, centred, wrapped_step};
use crate::catalog::online_games;
use crate::engine::grammar::capitalised;
use crate::engine::{Choices, Failure, Job};
use crate::playable::{AnyGame, Command, Key};
use crate::tui::frame::{BACK, CHOOSE, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::reference::Help;
use crate::tui::widgets::{Dialog, mark_chosen};

const REFRESH_EVERY: Duration = Duration::from_secs(3);
/// An entry has two rows, and a gap.
const ROWS: u16 = 3;
/// Where an entry's words start, after its verb.
const INDENT: u16 = 12;
const ABOUT: &str = "\
The lobby lists the tables that anybody may join or watch, and recent games to replay. Open a table, \
and you can play something else until it fills, or give its empty seats to computers.

In a public arcade your challenges and your games by correspondence come first, and Tab shows who is \
here. A game that you left half played is under Continue at the menu. A game between people with SSH \
keys is rated if hints are off.";
const NO_LEADERS: &str =
    "Nobody is rated yet. Challenge somebody, or open a table with hints off, and be the first.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listed {
    Games,
    Visitors,
}

struct LobbyPage {
    listed: Listed,
    address: String,
    /// `None` until the server first answers.
    lobby: Option<Lobby>,
    entries: Vec<Entry>,
    /// How many visitors are here, in words.
    company: String,
    trouble: Option<Failure>,
    fetching: Option<Job<Result<Lobby, Failure>>>,
    next_fetch: Instant,
    chosen: usize,
    top: usize,
    spots: Hotspots<usize>,
    which_game: Option<Dialog<&'static AnyGame>>,
}

/// Asks for the address, if none is known.
pub fn open(cx: &mut Context, typed: &str) -> Box<dyn Page> {
    open_with(cx, typed, Listed::Games)
}

pub fn who_is_here(cx: &mut Context) -> Box<dyn Page> {
    open_with(cx, "", Listed::Visitors)
}

fn open_with(cx: &mut Context, typed: &str, listed: Listed) -> Box<dyn Page> {
    let Some(address) = cx.arcade.lobby_address(typed) else {
        return Box::new(ask_for_address(""));
    };
    Box::new(LobbyPage {
        listed,
        address,
        lobby: None,
        entries: Vec::new(),
        company: String::new(),
        trouble: None,
        fetching: None,
        next_fetch: cx.now,
        chosen: 0,
        top: 0,
        spots: Hotspots::default(),
        which_game: None,
    })
}

fn ask_for_address(last: &str) -> Question {
    let text = "A lobby lists the open tables on a server that runs \"arcade serve\". Type its address, as HOST or HOST:PORT.";
    let go = |cx: &mut Context, typed: &str| {
        Ok(if typed.trim().is_empty() { Go::Stay } else { Go::Replace(open(cx, typed)) })
    };
    Question::new("Lobby", text, "look", go).offering(last)
}

impl LobbyPage {
    /// The choice stays with its entry, wherever that has moved to.
    fn take_up(&mut self, lobby: Lobby) {
        let entries = match self.listed {
            Listed::Games => lobby.entries(),
            Listed::Visitors => lobby.entries_for_visitors(),
        };
        let chosen = self.entries.get(self.chosen).map(|entry| &entry.identity);
        self.chosen = entries.iter().position(|it| Some(&it.identity) == chosen).unwrap_or(0);
        (self.entries, self.lobby, self.trouble) = (entries, Some(lobby), None);
    }

    fn choose(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        let Some((lobby, entry)) = self.lobby.as_ref().zip(self.entries.get(self.chosen)) else {
            return Ok(Go::Stay);
        };
        // Whatever is done, the list will be out of date by the time that it is seen again.
        (self.fetching, self.next_fetch) = (None, cx.now);
        match entry.action.clone() {
            Action::Open => {
                let games = online_games().map(|game| (game.info.name, game));
                self.which_game = Some(Dialog::new("Open a table", "Which game?", games));
                Ok(Go::Stay)
            }
            Action::Challenge(Some(name)) => challenge::open(cx, &name).map(Go::Open),
            Action::Challenge(None) => Ok(Go::open(challenge::ask_whom())),
            action => match cx.arcade.act(lobby, action)? {
                Some(start) => super::open(cx, start).map(Go::Open),
                None => Ok(Go::Stay),
            },
        }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let (theme, fitting) = (canvas.theme, usize::from((area.height + 1) / ROWS));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(fitting), self.chosen);
        let shown = self.entries.iter().enumerate().skip(self.top).take(fitting);
        for ((index, entry), y) in shown.zip((area.y..).step_by(ROWS.into())) {
            let place = Rect { y, height: ROWS - 1, ..area };
            draw_entry(canvas, place, entry);
            if index == self.chosen {
                mark_chosen(canvas, place, Tone::Yellow);
            }
            self.spots.add(place, index);
        }
        if let Some(more @ 1..) = self.entries.len().checked_sub(self.top + fitting) {
            let words = format!(" {more} more ");
            canvas.right(area.right(), area.bottom(), &words, theme.ink(Tone::Grey));
        }
    }
}

fn draw_entry(canvas: &mut Canvas, place: Rect, entry: &Entry) {
    let (theme, at) =
        (canvas.theme, |x, y| Rect::new(place.x + x, place.y + y, place.width - x, 1));
    let verb = if entry.is_wanted { theme.strong(Tone::Green) } else { BOLD };
    canvas.put_within(at(2, 0), &capitalised(entry.verb()), verb);
    canvas.put_within(at(INDENT, 0), &entry.title, theme.strong(entry.accent));
    // The last details go whole, before the first is cut short.
    let joined = |kept| entry.details[..kept].join(" · ");
    let fits = |kept: &usize| *kept == 1 || canvas.width(&joined(*kept)) <= place.width - INDENT;
    let details = (1..=entry.details.len()).rfind(fits).map(joined).unwrap_or_default();
    canvas.put_within(at(INDENT, 1), &details, PLAIN);
}

/// Each game has as many of its leaders as leave room for the other games'.
fn draw_leaders(canvas: &mut Canvas, area: Rect, lobby: &Lobby) {
    let (theme, games) = (canvas.theme, lobby.leaders_by_game());
    let inside = canvas.border(area, Border::Round, theme.ink(Tone::Grey)).inner(Margin::new(1, 0));
    canvas.centre(area, area.y, " Leaders ", theme.strong(Tone::Yellow));
    if games.is_empty() {
        canvas.centred_paragraph(centred(inside, inside.width, 6), NO_LEADERS, PLAIN);
    }
    let each = (usize::from(inside.height) / games.len().max(1)).max(2) - 1;
    let mut rows = inside.rows();
    for (game, leaders) in &games {
        let Some(heading) = rows.next() else { return };
        canvas.put_within(heading, game.info.name, theme.strong(game.info.accent));
        for ((name, rating), row) in leaders.iter().take(each).zip(&mut rows) {
            canvas.put_within(Rect { width: row.width - 5, ..row }, name, PLAIN);
            canvas.right(row.right(), row.y, &rating.to_string(), BOLD);
        }
        if leaders.len() < each {
            rows.next();
        }
    }
}

impl Page for LobbyPage {
    fn chrome(&self, cx: &Context) -> Chrome {
        let is_visitor = cx.arcade.visitors.is_some();
        let (title, other) = match self.listed {
            Listed::Games if is_visitor => ("Lobby", Command::keyed(Key::Tab, "who is here", "")),
            Listed::Games => ("Lobby", Command::keyed(Key::Char('a'), "another server", "")),
            Listed::Visitors => ("Who is here", Command::keyed(Key::Tab, "lobby", "")),
        };
        let keys = [MOVE, CHOOSE].into_iter().chain(self.which_game.is_none().then_some(other));
        let caption = if is_visitor { &self.company } else { &self.address };
        Chrome {
            caption: caption.clone(),
            lists_calls: is_visitor && self.listed == Listed::Games,
            ..Chrome::new(title, Vec::from_iter(keys.chain([BACK])))
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if self.fetching.is_none() && cx.now >= self.next_fetch {
            let fetch = cx.arcade.lobby_fetcher(&self.address)?;
            self.fetching = Some(cx.arcade.runner.for_network().start(|_| fetch()));
        }
        let Some(fetched) = self.fetching.as_mut().and_then(Job::take) else { return Ok(Go::Stay) };
        (self.fetching, self.next_fetch) = (None, cx.now + REFRESH_EVERY);
        match fetched {
            Ok(lobby) => {
                cx.arcade.remember_lobby(&lobby);
                self.company = cx.arcade.other_visitors(2).unwrap_or_default();
                self.take_up(lobby);
            }
            Err(trouble) => {
                (self.lobby, self.trouble, self.chosen) = (None, Some(trouble), 0);
                self.entries.clear();
            }
        }
        Ok(Go::Stay)
    }

    fn wake(&self, _: Instant) -> Option<Instant> {
        self.fetching.is_none().then_some(self.next_fetch)
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, whole: Rect) {
        let below_the_top = Rect { y: whole.y + 1, height: whole.height - 1, ..whole };
        let mut area = centred(below_the_top, (whole.width - 2).min(116), 38);
        self.spots.clear();
        let Some(lobby) = &self.lobby else {
            let (note, style) = match &self.trouble {
                Some(trouble) => (format!("✗ {trouble}"), canvas.theme.strong(Tone::Red)),
                None => ("Connecting...".to_owned(), BOLD),
            };
            canvas.centred_paragraph(centred(area, 66, 4), &note, style);
            return;
        };
        if lobby.visitors.is_some() || !lobby.leaders.is_empty() {
            let width = (area.width * 3 / 10).max(24);
            area.width -= width + 1;
            draw_leaders(canvas, Rect { x: area.right() + 1, width, ..area }, lobby);
        }
        self.draw_list(canvas, area);
        if let Some(dialog) = &mut self.which_game {
            dialog.draw(canvas, whole, Tone::Yellow);
        }
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let (input, is_visitor) = (&press.input, cx.arcade.visitors.is_some());
        if let Some(mut dialog) = self.which_game.take() {
            let Some(game) = dialog.input(input) else {
                self.which_game = (*input != Input::Esc).then_some(dialog);
                return Ok(Go::Stay);
            };
            let plan = cx.arcade.plan(game, &Choices::default())?;
            return Ok(Go::open(Setup::of_open_table(cx, plan, &self.address)));
        }
        match (input, input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Char('?') | Input::Function(1), _) => {
                return Ok(Go::open(Help::about("The lobby", ABOUT)));
            }
            (Input::Tab, _) if is_visitor => {
                let other =
                    if self.listed == Listed::Games { who_is_here(cx) } else { open(cx, "") };
                return Ok(Go::Replace(other));
            }
            (Input::Char('a'), _) if !is_visitor => {
                return Ok(Go::Replace(Box::new(ask_for_address(&self.address))));
            }
            (Input::Click(at) | Input::Hover(at), _) => {
                let Some(pointed) = self.spots.at(*at) else { return Ok(Go::Stay) };
                self.chosen = pointed;
            }
            (&Input::Scroll(direction), _) | (_, Some(direction)) => {
                self.chosen = wrapped_step(self.chosen, self.entries.len().max(1), direction);
            }
            _ => {}
        }
        if input.acts() || matches!(input, Input::Click(_)) {
            self.choose(cx)
        } else {
            Ok(Go::Stay)
        }
    }
}
