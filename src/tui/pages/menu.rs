//! The arcade itself: a marquee, a cabinet for each game, and a coin slot.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::connect::ask_for_invite;
use super::gallery::Gallery;
use super::saved::SavedGames;
use super::settings::SettingsForm;
use super::shelf::ShelfPage;
use super::trophies::TrophyCabinet;
use super::{Help, ScoreBoard, cabinet, marquee};
use crate::arcade::agenda::{Headline, Subject};
use crate::arcade::daily::{Daily, today};
use crate::arcade::menu_line::MenuLine;
use crate::arcade::{Start, trophies};
use crate::art::{BOLD, Border, Canvas, Edit, Editor, Hotspots, Input, PLAIN, Tone, centred};
use crate::catalog::{self, CABINETS, Cabinet};
use crate::engine::{Choices, Failure};
use crate::playable::{AnyGame, Command, Key, command};
use crate::store::achievements::Achievements;
use crate::store::saves::SaveFolder;
use crate::store::scores::{Scores, Tally};
use crate::tui::frame::{BACK, CHOOSE, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::Dialog;

/// A page this large has room for two rows of whole cabinets. A smaller one has three rows of
/// low ones, with the slot in the last place.
const ROOMY: (u16, u16) = (102, 21);
const LOOK_AROUND_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spot {
    Game(usize),
    Door(Door),
}

/// The ways out of the menu that cost no tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Door {
    Cards,
    Scores,
    Settings,
    Saved,
    Join,
    Lobby,
    Continue,
    Daily,
    Trophies,
    History,
    Who,
    /// By its place among the headlines.
    Headline(usize),
    /// Stands for the headlines that don't fit.
    MoreHeadlines,
}

impl Door {
    /// Each has a function key, because letters go into the slot.
    const ALWAYS: [(Self, u8, &str); 6] = [
        (Self::Cards, 2, "Cards"),
        (Self::Scores, 3, "Scores"),
        (Self::Settings, 4, "Settings"),
        (Self::Saved, 5, "Saved games"),
        (Self::Join, 6, "Join a friend"),
        (Self::Lobby, 8, "Lobby"),
    ];
    const CONTINUE_KEY: u8 = 7;
    /// Many terminals keep F10 and F11 for themselves.
    const DAILY_KEY: u8 = 9;
    const TROPHIES_KEY: u8 = 12;
    /// No function key is left for it, and the slot has no use for this one.
    const HISTORY_KEY: Input = Input::Tab;
    /// For the first headline, while the slot is empty.
    const HEADLINE_KEY: char = '!';
}

/// The page at the bottom of the stack.
pub struct Menu {
    focus: Spot,
    slot: Editor,
    /// Asks whether a slip was meant for this line.
    question: Option<Dialog<Option<&'static str>>>,
    spots: Hotspots<Spot>,
    /// The game of the latest save.
    unfinished: Option<&'static AnyGame>,
    scores: Scores,
    achieved: Achievements,
    /// Who else is in a visitor's arcade, and when that was so.
    others: Option<(String, Instant)>,
    headlines: Vec<Headline>,
    /// Until a key is pressed here, the first headline has the focus.
    is_untouched: bool,
    /// A game may have been saved or finished since the menu was last on top.
    is_stale: bool,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            focus: Spot::Game(0),
            slot: Editor::default(),
            question: None,
            spots: Hotspots::default(),
            scores: Scores::default(),
            achieved: Achievements::default(),
            unfinished: None,
            others: None,
            headlines: Vec::new(),
            is_untouched: true,
            is_stale: true,
        }
    }
}

impl Page for Menu {
    fn chrome(&self, cx: &Context) -> Chrome {
        let typed = self.slot.text();
        let leaves = !typed.is_empty()
            && matches!(MenuLine::read_for(cx.arcade, typed), MenuLine::Quit | MenuLine::Unlisted);
        let keys = if self.question.is_some() {
            vec![MOVE, CHOOSE, BACK]
        } else if leaves {
            vec![
                Command::keyed(Key::Enter, "leave the arcade", ""),
                Command::keyed(Key::Esc, "clear", ""),
            ]
        } else {
            let quit =
                Command::keyed(Key::Char('q'), "or anything unlisted, then Enter, leaves", "");
            vec![MOVE, Command::keyed(Key::Enter, "play", ""), command::HELP, quit]
        };
        Chrome::new("Welcome", keys)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        // Only as the menu is drawn anyway, so that a still one never wakes.
        if self.others.as_ref().is_none_or(|(_, seen)| cx.now > *seen + LOOK_AROUND_EVERY) {
            self.others = cx.arcade.other_visitors(2).map(|others| (others, cx.now));
        }
        self.take_headlines(cx.arcade.agenda.headlines());
        if std::mem::take(&mut self.is_stale) {
            cx.arcade.writer.flush();
            (self.scores, self.achieved) = (cx.arcade.recall(), cx.arcade.recall());
            let mut saves = SaveFolder::Unfinished.list(&cx.arcade.home).into_iter();
            self.unfinished =
                saves.find_map(|saved| catalog::find_at(&cx.arcade.home, &saved.game).ok());
            if self.unfinished.is_none() && self.focus == Spot::Door(Door::Continue) {
                self.focus = Spot::Game(0);
            }
        }
        Ok(Go::Stay)
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        self.draw_hall(canvas, area);
        if let Some(question) = &mut self.question {
            question.draw(canvas, area, Tone::Yellow);
        }
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let go = self.answer(cx, &press.input);
        self.is_stale = !matches!(go, Ok(Go::Stay));
        self.is_untouched = self.is_stale;
        go
    }
}

impl Menu {
    /// The focus stays with its headline for as long as that lasts.
    fn take_headlines(&mut self, latest: Vec<Headline>) {
        let before = std::mem::replace(&mut self.headlines, latest);
        let place = |words: &str| self.headlines.iter().position(|it| it.words == words);
        let is_offered = |first: &Headline| first.subject != Subject::TableWaiting;
        self.focus = match self.focus {
            _ if self.is_untouched && self.headlines.first().is_some_and(is_offered) => {
                Spot::Door(Door::Headline(0))
            }
            Spot::Door(Door::Headline(index)) => (before.get(index))
                .and_then(|headline| place(&headline.words))
                .filter(|_| !self.is_untouched)
                .map_or(Spot::Game(0), |index| Spot::Door(Door::Headline(index))),
            focus => focus,
        };
    }

    fn draw_hall(&mut self, canvas: &mut Canvas, area: Rect) {
        let (sign, is_roomy) =
            (marquee::height(area), area.width >= ROOMY.0 && area.height >= ROOMY.1);
        let (abreast, rows, foot) = if is_roomy { (4, 2, 4) } else { (3, 3, 3) };
        let spare = area.height.saturating_sub(sign + foot);
        let cabinet = (spare / rows).min(12);
        let gap = (spare - rows * cabinet).min(2) / 2;
        let hall =
            centred(area, area.width.min(abreast * 36), sign + rows * cabinet + foot + 2 * gap);
        self.spots.clear();
        marquee::draw(canvas, centred(Rect { height: sign, ..hall }, 120, sign));
        let floor = centred(
            Rect { y: hall.y + sign + gap, ..hall },
            hall.width / abreast * abreast,
            hall.height,
        );
        let place = |index: u16| {
            let width = floor.width / abreast;
            Rect::new(
                floor.x + index % abreast * width,
                floor.y + index / abreast * cabinet,
                width,
                cabinet,
            )
        };
        (0..CABINETS.len()).for_each(|index| self.draw_cabinet(canvas, place(index as u16), index));
        self.draw_lintel(canvas, Rect { y: area.y - 1, height: 1, ..area });
        self.draw_company(canvas, Rect { y: area.bottom(), height: 1, ..area });
        self.draw_doors(canvas, Rect { y: hall.bottom() - 1, height: 1, ..hall });
        if is_roomy {
            return self.draw_wide_slot(canvas, Rect { y: hall.bottom() - 4, height: 3, ..hall });
        }
        self.draw_narrow_slot(canvas, place(CABINETS.len() as u16));
        if let (Spot::Game(index), ..cabinet::WITH_WORDS) = (self.focus, cabinet) {
            let blurb = CABINETS[index].info().blurb.replace('\n', " ");
            canvas.centre(hall, hall.bottom() - 3, &blurb, PLAIN);
        }
        if let Some(offer) = self.offer() {
            let place = centred(
                Rect { y: hall.bottom() - 2, height: 1, ..hall },
                canvas.width(&offer) + 2,
                1,
            );
            self.draw_door(canvas, place, Door::Continue, &offer);
        }
    }

    fn answer(&mut self, cx: &mut Context, input: &Input) -> Result<Go, Failure> {
        if let Some(question) = &mut self.question {
            let answer = question.input(input).or((*input == Input::Esc).then_some(None));
            self.question.take_if(|_| answer.is_some());
            return answer.flatten().map_or(Ok(Go::Stay), |line| self.insert(cx, line));
        }
        match *input {
            Input::Arrow(direction) => {
                self.slot.set_text("");
                self.focus = self.spots.toward(&self.focus, direction).unwrap_or(self.focus);
            }
            Input::Hover(at) => self.focus = self.spots.at(at).unwrap_or(self.focus),
            Input::Click(at) => {
                return self.spots.at(at).map_or(Ok(Go::Stay), |spot| self.open(cx, spot));
            }
            Input::Function(1) | Input::Char('?') => return Ok(Go::open(Help::of_arcade())),
            Input::Function(Door::CONTINUE_KEY) => {
                return self.open(cx, Spot::Door(Door::Continue));
            }
            Input::Char(Door::HEADLINE_KEY)
                if !self.headlines.is_empty() && self.slot.text().is_empty() =>
            {
                return self.open(cx, Spot::Door(Door::Headline(0)));
            }
            Door::HISTORY_KEY => return self.open(cx, Spot::Door(Door::History)),
            Input::Function(Door::DAILY_KEY) => return self.open(cx, Spot::Door(Door::Daily)),
            Input::Function(Door::TROPHIES_KEY) => {
                return self.open(cx, Spot::Door(Door::Trophies));
            }
            Input::Function(pressed) => {
                let door = Door::ALWAYS.into_iter().find(|&(_, key, _)| key == pressed);
                return door.map_or(Ok(Go::Stay), |(door, ..)| self.open(cx, Spot::Door(door)));
            }
            Input::Enter | Input::Char(' ') if self.slot.text().trim().is_empty() => {
                return self.open(cx, self.focus);
            }
            Input::Esc => self.slot.set_text(""),
            _ => match self.slot.input(input) {
                Edit::Entered(line) => return self.insert(cx, &line),
                _ => {
                    if let MenuLine::Cabinet(index) = MenuLine::read(self.slot.text()) {
                        self.focus = Spot::Game(index);
                    }
                }
            },
        }
        Ok(Go::Stay)
    }

    fn insert(&mut self, cx: &mut Context, line: &str) -> Result<Go, Failure> {
        let door = match MenuLine::read_for(cx.arcade, line) {
            MenuLine::Cabinet(index) => return self.open(cx, Spot::Game(index)),
            MenuLine::Game(name) => return super::insert_tokens(cx, cx.arcade.find_game(name)?),
            MenuLine::Help => return Ok(Go::open(Help::of_arcade())),
            MenuLine::Cards(_) => Door::Cards,
            MenuLine::Scores(_) => Door::Scores,
            MenuLine::Daily(words) | MenuLine::Calendar(words) => {
                return super::open(cx, Start::Daily(Daily::named(words)?)).map(Go::Open);
            }
            MenuLine::History(game) => {
                let only = (!game.is_empty()).then(|| cx.arcade.find_game(game)).transpose()?;
                return super::open(cx, Start::History(only)).map(Go::Open);
            }
            wanted @ (MenuLine::Replay(number) | MenuLine::Review(number)) => {
                let start = cx.arcade.start_past(number, matches!(wanted, MenuLine::Review(_)))?;
                return super::open(cx, start).map(Go::Open);
            }
            MenuLine::Puzzle(game) => {
                let plan = cx.arcade.plan(catalog::find(game)?, &Choices::default())?;
                return super::open(cx, Start::Puzzles(plan)).map(Go::Open);
            }
            MenuLine::Trophies => Door::Trophies,
            MenuLine::Who | MenuLine::Challenge("") => Door::Who,
            MenuLine::Challenge(name) if cx.arcade.find_opponent(name).is_ok() => {
                return super::challenge::open(cx, name).map(Go::Open);
            }
            MenuLine::Challenge(words) => {
                let destination = cx.arcade.read_challenge(words)?;
                return super::open(cx, Start::Connect(destination)).map(Go::Open);
            }
            MenuLine::Visit(name) => {
                return super::open(cx, cx.arcade.own_lobby()?.way_to_visitor(name)?).map(Go::Open);
            }
            MenuLine::WaitingTable => return super::open(cx, Start::WaitingTable).map(Go::Open),
            MenuLine::Settings(_) => Door::Settings,
            MenuLine::Resume(which) => return super::resume(cx, which),
            MenuLine::Join(invite) => return Ok(Go::open(ask_for_invite(invite))),
            MenuLine::Lobby(address) => return Ok(Go::Open(super::lobby::open(cx, address))),
            MenuLine::Discard(_) => Door::Saved,
            MenuLine::NearMiss { line, name } => {
                let (text, answers) =
                    (format!("Did you mean {name}?"), [("Yes", Some(line)), ("No", None)]);
                self.question = Some(Dialog::new("Not on the menu", text, answers));
                return Ok(Go::Stay);
            }
            MenuLine::Quit | MenuLine::Unlisted => return Ok(Go::Quit),
        };
        self.open(cx, Spot::Door(door))
    }

    fn open(&mut self, cx: &mut Context, spot: Spot) -> Result<Go, Failure> {
        self.focus = spot;
        self.slot.set_text("");
        Ok(match spot {
            Spot::Game(index) => match CABINETS[index] {
                Cabinet::Game(game) => super::insert_tokens(cx, game)?,
                Cabinet::Shelf(shelf) => Go::open(ShelfPage::new(cx, shelf)),
            },
            Spot::Door(Door::Cards) => Go::open(Gallery::new(cx)),
            Spot::Door(Door::Scores) => Go::open(ScoreBoard::new(cx)),
            Spot::Door(Door::Settings) => Go::open(SettingsForm::new(cx)),
            Spot::Door(Door::Daily) => {
                Go::Open(super::open(cx, Start::Daily(Daily::new(None, today())))?)
            }
            Spot::Door(Door::History) => Go::Open(super::open(cx, Start::History(None))?),
            Spot::Door(Door::Trophies) => Go::open(TrophyCabinet::new(cx)),
            Spot::Door(Door::Who) => Go::Open(super::lobby::who_is_here(cx)),
            Spot::Door(Door::Headline(index)) => match self.headlines.get(index) {
                Some(headline) => Go::Open(super::open(cx, headline.start.clone())?),
                None => Go::Stay,
            },
            Spot::Door(Door::Saved) => Go::open(SavedGames::new(cx)),
            Spot::Door(Door::Join) => Go::open(ask_for_invite("")),
            Spot::Door(Door::Lobby | Door::MoreHeadlines) => Go::Open(super::lobby::open(cx, "")),
            Spot::Door(Door::Continue) => super::resume(cx, "")?,
        })
    }

    fn draw_cabinet(&mut self, canvas: &mut Canvas, place: Rect, index: usize) {
        self.spots.add(place, Spot::Game(index));
        cabinet::draw(canvas, place, index, self.focus == Spot::Game(index), self.standing(index));
    }

    fn offer(&self) -> Option<String> {
        self.unfinished.map(|game| format!("F{} Continue {}", Door::CONTINUE_KEY, game.info.name))
    }

    fn draw_wide_slot(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let offer = self.offer();
        let offer_width = offer.as_ref().map_or(0, |offer| canvas.width(offer) + 5);
        let both = centred(area, 44 + offer_width, 3);
        let inside =
            canvas.border(Rect { width: 44, ..both }, Border::Round, theme.ink(Tone::Yellow));
        if let Some(offer) = offer {
            let place = Rect { x: both.x + 45, width: offer_width - 1, ..both };
            let inside = canvas.border(place, Border::Round, theme.ink(Tone::Green));
            self.draw_door(canvas, inside, Door::Continue, &offer);
        }
        let x = canvas.put(inside.x, inside.y, &slot_label(canvas), theme.strong(Tone::Yellow));
        self.draw_typing(canvas, Rect { x, width: inside.right() - x, ..inside });
    }

    fn draw_narrow_slot(&mut self, canvas: &mut Canvas, place: Rect) {
        let theme = canvas.theme;
        let inside = canvas.border(centred(place, 26, 5), Border::Round, theme.ink(Tone::Yellow));
        let row = |row: u16| Rect { y: inside.y + row, height: 1, ..inside };
        canvas.centre(inside, inside.y, &slot_label(canvas), theme.strong(Tone::Yellow));
        canvas.centre(inside, inside.y + 2, "or type a game's name", theme.ink(Tone::Grey));
        self.draw_typing(canvas, Rect { x: inside.x + 1, width: inside.width - 1, ..row(1) });
    }

    fn draw_typing(&self, canvas: &mut Canvas, line: Rect) {
        let x = canvas.put(line.x, line.y, "[ ", PLAIN);
        let end = canvas.right(line.right(), line.y, " ] ", PLAIN);
        if !self.slot.text().is_empty() {
            self.slot.draw(canvas, Rect { x, width: end - x, ..line }, BOLD);
        }
    }

    /// The player's best at a game and its trophies, once it has been played.
    fn standing(&self, index: usize) -> Option<(String, (usize, usize))> {
        let Cabinet::Game(game) = CABINETS[index] else { return None };
        let Tally { played, won, tables, .. } = self.scores.games.get(game.info.id)?;
        // Tables can't be compared, so the one that is played most speaks for the game.
        let unaided =
            tables.values().filter(|table| table.first().is_some_and(|top| top.aids.is_empty()));
        let best = match unaided.max_by_key(|table| table.len()).and_then(|table| table.first()) {
            Some(best) => format!("Best: {}", (game.info.ranking.words)(best.score)),
            None => format!("{won} won of {played}"),
        };
        Some((best, trophies::progress(CABINETS[index], &self.achieved)))
    }

    /// The daily challenge and the trophies, set into the top of the frame.
    fn draw_lintel(&mut self, canvas: &mut Canvas, area: Rect) {
        let (key, day) = (Door::DAILY_KEY, today());
        let daily = match (self.achieved.has_played(day), self.achieved.streak(day)) {
            (_, 0) => format!("F{key} Today's challenge"),
            (false, streak) => format!("F{key} Today's challenge · streak {streak}"),
            (true, streak) => format!("F{key} Today's challenge ✓ streak {streak}"),
        };
        let mut right = area.right() - 1;
        for (door, label) in [
            (Door::Trophies, format!("F{} Trophies", Door::TROPHIES_KEY)),
            (Door::History, "Tab History".to_owned()),
            (Door::Daily, daily),
        ] {
            let width = canvas.width(&label) + 2;
            let place = Rect { x: right - width, width, ..area };
            canvas.fill(place, PLAIN);
            self.draw_door(canvas, place, door, &label);
            right = place.x - 1;
        }
    }

    /// As many headlines as fit, a count of the rest, and who is here if there is still room.
    fn company(&self, canvas: &Canvas, width: u16) -> Vec<(Door, String)> {
        let all = self.headlines.len();
        let first = |shown: usize| -> Vec<_> {
            let more =
                (shown < all).then(|| (Door::MoreHeadlines, format!("{} more", all - shown)));
            (0..shown).map(|it| (Door::Headline(it), self.headline(it))).chain(more).collect()
        };
        let fits = |doors: &Vec<_>| width_of(canvas, doors) <= width;
        let doors = (1..=all).rev().map(first).find(fits).unwrap_or_else(|| first(all.min(1)));
        let who = self.others.iter().map(|(others, _)| (Door::Who, format!("● {others}")));
        Some(doors.iter().cloned().chain(who).collect()).filter(fits).unwrap_or(doors)
    }

    /// Set into the foot of the frame.
    fn draw_company(&mut self, canvas: &mut Canvas, area: Rect) {
        let doors = self.company(canvas, area.width);
        let mut x = centred(area, width_of(canvas, &doors), 1).x;
        for (door, label) in doors {
            let width = (canvas.width(&label) + 2).min(area.right().saturating_sub(x));
            if width == 0 {
                break;
            }
            let place = Rect { x, width, ..area };
            canvas.fill(place, PLAIN);
            self.draw_door(canvas, place, door, &label);
            if door != Door::Who && self.focus != Spot::Door(door) {
                canvas.restyle(place, canvas.theme.strong(Tone::Green));
            }
            x += width + 1;
        }
    }

    fn headline(&self, index: usize) -> String {
        let Headline { words, subject, .. } = &self.headlines[index];
        match (self.focus == Spot::Door(Door::Headline(index)), index) {
            (true, _) => format!("{words}: Enter to {}", subject.verb()),
            (false, 0) => format!("{words}: press {} to {}", Door::HEADLINE_KEY, subject.verb()),
            (false, _) => words.clone(),
        }
    }

    fn draw_doors(&mut self, canvas: &mut Canvas, area: Rect) {
        let labels = Door::ALWAYS.map(|(door, key, label)| (door, format!("F{key} {label}")));
        let width = |label: &str| label.len() as u16 + 2;
        let bare: u16 = labels.iter().map(|(_, label)| width(label)).sum();
        let gaps = labels.len() as u16 - 1;
        let gap = u16::from(bare + gaps <= area.width);
        let mut x = centred(area, bare + gap * gaps, 1).x;
        for (door, label) in labels {
            self.draw_door(canvas, Rect { x, width: width(&label), ..area }, door, &label);
            x += width(&label) + gap;
        }
    }

    fn draw_door(&mut self, canvas: &mut Canvas, area: Rect, door: Door, label: &str) {
        let theme = canvas.theme;
        canvas.put_within(Rect { x: area.x + 1, width: area.width - 1, ..area }, label, PLAIN);
        let width = canvas.width(label.split(' ').next().unwrap_or_default());
        canvas.restyle(Rect { x: area.x + 1, width, ..area }, theme.strong(Tone::Yellow));
        if self.focus == Spot::Door(door) {
            canvas.put(area.x, area.y, "▸", PLAIN);
            canvas.restyle(area, theme.fill(Tone::Yellow));
            canvas.set_focus(area.x + 1, area.y);
        }
        self.spots.add(area, Spot::Door(door));
    }
}

/// Side by side, each with a space at either end, and a gap between them.
fn width_of(canvas: &Canvas, doors: &[(Door, String)]) -> u16 {
    doors.iter().map(|(_, label)| canvas.width(label) + 3).sum::<u16>().saturating_sub(1)
}

fn slot_label(canvas: &Canvas) -> String {
    format!(" {} INSERT TOKENS 1-{} ", canvas.pick("◉", "(o)"), CABINETS.len())
}
