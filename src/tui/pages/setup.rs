//! The screen before a game: who plays, and the game's own settings.

use ratatui::layout::{Margin, Rect};

use super::{Help, settings};
use crate::arcade::{Plan, Start};
use crate::art::{Canvas, Input, centred, wrapped_step};
use crate::engine::grammar::{capitalised, count};
use crate::engine::text::player_name;
use crate::engine::{Direction, Failure, Level, Player};
use crate::net::wire::Terms;
use crate::net::{Destination, Venue};
use crate::playable::{Command, Key, Preset, Setting, Suggestion, command, setting};
use crate::store::saves::SaveFolder;
use crate::store::settings::Preference;
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::{Buttons, Form, Row, Wanted};

const CLOCKS: [Option<u32>; 6] = [None, Some(15), Some(30), Some(60), Some(120), Some(300)];
/// A visitor with a key is offered these after the clocks.
const DAYS: [u8; 4] = [1, 3, 7, 14];

pub struct Setup {
    plan: Plan,
    form: Form<Button>,
    /// For each setting, as the plan stands. Finding them may read files, so they are kept.
    suggestions: Vec<Vec<Suggestion>>,
    is_first_visit: bool,
    /// Which level would suit. It is found again after each game.
    advice: Option<String>,
    /// The server in whose lobby this is to be an open table.
    lobby: Option<String>,
}

#[derive(Clone, Copy)]
enum Button {
    Start,
    Continue,
    Host,
    HostOverSsh,
    FindPlayer,
    Puzzles,
    Rules,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Preset,
    Seats,
    Seat(usize),
    Setting(usize),
    Preference(Preference),
    Clock,
    Hints,
    Sound,
}

impl Setup {
    pub fn new(cx: &mut Context, mut plan: Plan) -> Self {
        let info = plan.game.info;
        let is_unfinished =
            SaveFolder::Unfinished.list(&cx.arcade.home).iter().any(|saved| saved.game == info.id);
        let is_own_venue = matches!(cx.arcade.options.venue, Venue::Here | Venue::Listening(_));
        let offers_ssh = info.seating.plays_online() && is_own_venue;
        let buttons = [
            Some((if is_unfinished { "▶ New game" } else { "▶ Start" }, Button::Start)),
            is_unfinished.then_some(("Continue", Button::Continue)),
            info.seating.plays_online().then_some(("Play a friend", Button::Host)),
            offers_ssh.then_some(("Over SSH", Button::HostOverSsh)),
            (info.seating.plays_online() && cx.arcade.visitors.is_some())
                .then_some(("Find a player", Button::FindPlayer)),
            info.puzzles.map(|_| ("Puzzles", Button::Puzzles)),
            Some(("Rules", Button::Rules)),
        ];
        let form = Form::new(Buttons::new(buttons.into_iter().flatten()));
        let is_first_visit = cx.arcade.is_new_to(plan.game);
        if let Some(even_match) =
            plan.game.even_match.filter(|_| is_first_visit && cx.arcade.options.level.is_none())
        {
            setting::change(info.settings, &mut plan.choices, even_match, "on");
        }
        let mut setup =
            Self { plan, form, suggestions: Vec::new(), is_first_visit, advice: None, lobby: None };
        setup.gather_suggestions(cx);
        setup
    }

    pub fn of_open_table(cx: &mut Context, mut plan: Plan, lobby: &str) -> Self {
        plan.make_room_for_a_friend();
        let buttons = Buttons::new([("▶ Open the table", Button::Host), ("Rules", Button::Rules)]);
        Self { form: Form::new(buttons), lobby: Some(lobby.to_owned()), ..Self::new(cx, plan) }
    }

    fn settings(&self) -> &'static [Setting] {
        self.plan.game.info.settings
    }

    fn gather_suggestions(&mut self, cx: &Context) {
        let suggest = |setting: &Setting| cx.arcade.suggestions(setting, &self.plan.choices);
        self.suggestions = self.settings().iter().map(suggest).collect();
    }

    fn is_flexible(&self) -> bool {
        self.plan.game.info.seats(&self.plan.choices).count() > 1
    }

    fn has_levels(&self) -> bool {
        self.plan.game.even_match.is_none_or(|even_match| !self.plan.choices.is_on(even_match))
    }

    fn lines(&self) -> Vec<Line> {
        let (info, players) = (self.plan.game.info, &self.plan.players);
        let is_flexible = self.is_flexible();
        let has_friend = players.iter().filter(|player| **player == Player::Human).count() > 1;
        let first_seat =
            usize::from(!is_flexible && !has_friend && players.first() == Some(&Player::Human));
        let mut lines = Vec::from_iter((!info.presets.is_empty()).then_some(Line::Preset));
        lines.extend(is_flexible.then_some(Line::Seats));
        lines.extend((first_seat..players.len()).map(Line::Seat));
        lines.extend(
            (0..info.settings.len())
                .filter(|&index| !self.suggestions[index].is_empty())
                .map(Line::Setting),
        );
        lines.extend(info.preferences.iter().copied().map(Line::Preference));
        if has_friend && !self.plan.game.is_race {
            lines.extend([Line::Clock, Line::Hints]);
        }
        lines.push(Line::Sound);
        lines
    }

    fn row(&self, cx: &Context, line: Line) -> Row {
        let row = |label: &str, value: &str, note: &str| Row {
            label: label.into(),
            value: value.into(),
            note: note.into(),
        };
        let Plan { game, players, choices } = &self.plan;
        match line {
            Line::Preset => {
                let name = self.preset().map_or("your own", |index| game.info.presets[index].name);
                row("Game", name, "Sets several of the choices below at once.")
            }
            Line::Seats => {
                row("Players", &players.len().to_string(), "People and computers together.")
            }
            Line::Seat(index) => {
                let is_opponent = index == 1 && players.len() == 2 && !self.is_flexible();
                let label = if is_opponent {
                    "Opponent".to_owned()
                } else {
                    format!("Player {}", index + 1)
                };
                match players[index] {
                    Player::Human if self.lobby.is_some() => {
                        row(&label, "a person", "You, or whoever joins.")
                    }
                    Player::Human => {
                        let name = self.sharer_at(line).map(|it| cx.arcade.name_of_person(it));
                        let note = match name {
                            Some(_) => {
                                "Type a name, for this keyboard. \"Play a friend\" is for another."
                            }
                            None => {
                                "Somebody at this keyboard, or with \"Play a friend\" at another."
                            }
                        };
                        row(
                            &label,
                            &name.filter(|it| !it.is_empty()).unwrap_or("a person".into()),
                            note,
                        )
                    }
                    Player::Program => row(&label, "your bot", "The program named by --players."),
                    Player::Computer(_) if !self.has_levels() => row(
                        &label,
                        "a computer",
                        "It keeps to your pace. For a level, turn the even match off.",
                    ),
                    Player::Computer(level) => row(
                        &label,
                        &format!("{level} computer"),
                        "The levels are easy, normal, hard and master.",
                    ),
                }
            }
            Line::Setting(index) => {
                let setting = &self.settings()[index];
                let value = choices.get(setting.name);
                let known =
                    self.suggestions[index].iter().find(|suggestion| suggestion.value == value);
                let note = known.map(|known| &*known.note).filter(|note| !note.is_empty());
                row(
                    setting.label,
                    known.map_or(value, |known| &known.label),
                    &capitalised(note.unwrap_or(setting.help)),
                )
            }
            Line::Preference(preference) => settings::row(cx, preference),
            Line::Clock => {
                let value = match cx.arcade.options.terms {
                    Terms { days: Some(days), .. } => {
                        format!("{} a move", count(days.into(), "day"))
                    }
                    Terms { clock: Some(seconds), .. } => format!("{seconds} s a move"),
                    _ => "off".to_owned(),
                };
                row("Clock", &value, "Over a network, the time that each move may take.")
            }
            Line::Hints => row(
                "Hints",
                if cx.arcade.options.terms.hints { "announced" } else { "off" },
                match cx.arcade.reach.credential() {
                    Some(_) => "With hints off, a game against another SSH key is rated.",
                    None => {
                        "Over a network, the others are told of each hint, unless hints are off."
                    }
                },
            ),
            Line::Sound => row(
                "Sound",
                if cx.has_sound(game) { "on" } else { "off" },
                "In a game, m turns it on and off.",
            ),
        }
    }

    /// Which of several people at this keyboard a line is for, counted from 0.
    fn sharer_at(&self, line: Line) -> Option<usize> {
        let Line::Seat(seat) = line else { return None };
        let is_person = |seat: &usize| self.plan.players[*seat] == Player::Human;
        let people: Vec<_> = (0..self.plan.players.len()).filter(is_person).collect();
        people
            .iter()
            .position(|&it| it == seat)
            .filter(|_| people.len() > 1 && self.lobby.is_none())
    }

    fn preset(&self) -> Option<usize> {
        let is_chosen = |preset: &Preset| {
            preset.choices.iter().all(|(name, value)| self.plan.choices.get(name) == *value)
        };
        self.plan.game.info.presets.iter().position(is_chosen)
    }

    fn step(&mut self, cx: &mut Context, line: Line, direction: Direction) {
        let info = self.plan.game.info;
        let next = |place: Option<usize>, count| {
            place.map_or(0, |place| wrapped_step(place, count, direction))
        };
        let (preset, has_levels) = (self.preset(), self.has_levels());
        let Plan { game, players, choices } = &mut self.plan;
        match line {
            Line::Preset => {
                let preset = &info.presets[next(preset, info.presets.len())];
                preset.choices.iter().for_each(|(name, value)| choices.set(name, *value));
            }
            Line::Seats => {
                let seats = game.info.seats(choices);
                let place = next(Some(players.len() - seats.start()), seats.clone().count());
                players.resize(seats.start() + place, Player::Computer(Level::default()));
            }
            Line::Seat(index) => {
                let levels = if has_levels { &Level::ALL[..] } else { &[Level::default()] };
                let kinds: Vec<Player> =
                    levels.iter().copied().map(Player::Computer).chain([Player::Human]).collect();
                players[index] =
                    kinds[next(kinds.iter().position(|kind| *kind == players[index]), kinds.len())];
            }
            Line::Setting(index) => {
                let (name, offered) = (info.settings[index].name, &self.suggestions[index]);
                let place =
                    offered.iter().position(|suggestion| suggestion.value == choices.get(name));
                if let Some(suggestion) = offered.get(next(place, offered.len())) {
                    setting::change(info.settings, choices, name, &suggestion.value);
                }
            }
            Line::Preference(it) => settings::step(cx, it, it.values(), direction),
            Line::Clock => {
                let days = DAYS.into_iter().filter(|_| cx.arcade.reach.credential().is_some());
                let clocks = CLOCKS.into_iter().map(|clock| (clock, None));
                let offered: Vec<_> = clocks.chain(days.map(|days| (None, Some(days)))).collect();
                let terms = &mut cx.arcade.options.terms;
                let place = offered.iter().position(|it| *it == (terms.clock, terms.days));
                (terms.clock, terms.days) = offered[next(place, offered.len())];
            }
            Line::Hints => cx.arcade.options.terms.hints ^= true,
            Line::Sound => cx.toggle_sound(game),
        }
        players.truncate(*game.info.seats(choices).end());
        self.gather_suggestions(cx);
        // Rows may have come or gone above this one.
        if let Some(row) = self.lines().iter().position(|other| *other == line) {
            self.form.focus(row);
        }
    }

    fn hosted(&self, cx: &Context, venue: &Venue) -> Result<Destination, Failure> {
        let (mut plan, options) = (self.plan.clone(), &cx.arcade.options);
        let terms = cx.arcade.open_terms(plan.game);
        match &self.lobby {
            Some(lobby) => plan.hosted(&Venue::Server(lobby.clone()), terms),
            None => {
                plan.make_room_for_a_friend();
                plan.hosted(venue, Terms { open: options.terms.open, ..terms })
            }
        }
    }

    fn press(&mut self, cx: &mut Context, button: Button) -> Result<Go, Failure> {
        let venue = &cx.arcade.options.venue;
        let start = match button {
            Button::Start if self.lobby.is_some() => Start::Connect(self.hosted(cx, venue)?),
            Button::Start => Start::Play(self.plan.clone()),
            Button::Puzzles => Start::Puzzles(self.plan.clone()),
            Button::Continue => cx.arcade.find_save(self.plan.game.info.id)?,
            Button::Host => Start::Connect(self.hosted(cx, venue)?),
            Button::HostOverSsh => {
                Start::Connect(self.hosted(cx, venue.over_ssh().as_ref().unwrap_or(venue))?)
            }
            Button::FindPlayer => {
                let mut plan = self.plan.clone();
                plan.make_room_for_a_friend();
                Start::Connect(plan.hosted(venue, cx.arcade.open_terms(plan.game))?)
            }
            Button::Rules => {
                return Ok(Go::open(Help::of(self.plan.game).with(&self.plan.choices)));
            }
        };
        self.advice = None;
        super::open(cx, start).map(Go::Open)
    }
}

/// Returns whether the key was one for a name.
fn type_name(cx: &mut Context, person: usize, input: &Input) -> bool {
    let names = &mut cx.arcade.options.names;
    names.resize(names.len().max(person + 1), String::new());
    let mut name = names[person].clone();
    match input {
        Input::Char(glyph) if *glyph != '?' => name.push(*glyph),
        Input::Backspace => drop(name.pop()),
        _ => return false,
    }
    // A space at the end is kept for the word that follows it.
    if player_name(&name).is_ok_and(|clean| clean == name.trim_end()) {
        names[person] = name;
    }
    true
}

impl Page for Setup {
    fn chrome(&self, _: &Context) -> Chrome {
        let enter = Command::keyed(
            Key::Enter,
            if self.form.row().is_some() { "start" } else { "choose" },
            "",
        );
        let keys = [Command::keyed(Key::Arrows, "move and change", ""), enter, command::HELP, BACK];
        Chrome::of(self.plan.game, self.plan.game.info.playing_time, keys)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        self.advice
            .get_or_insert_with(|| cx.arcade.level_advice(self.plan.game).unwrap_or_default());
        // A game that is chosen by pictures has been taught on the way here.
        let has_lessons = self.plan.game.lessons > 0 && self.plan.game.info.pictured.is_none();
        let is_taught = std::mem::take(&mut self.is_first_visit) && has_lessons;
        Ok(if is_taught {
            Go::open(Help::for_a_first_visit(cx, self.plan.game).with(&self.plan.choices))
        } else {
            Go::Stay
        })
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let Plan { game, choices, .. } = &self.plan;
        let area = centred(area, 104, 30).inner(Margin::new(1, 0));
        let body = Rect { y: area.y + 1, height: area.height - 7, ..area };
        let form = Rect { x: body.x + 1, width: 39, ..body };
        let preview = Rect { x: form.right() + 2, width: body.width - form.width - 3, ..body };
        (game.draw_preview)(choices, &cx.arcade.home, canvas, preview);
        let rows: Vec<Row> = self.lines().into_iter().map(|line| self.row(cx, line)).collect();
        self.form.draw_rows(canvas, form, &rows, game.info.accent);
        let (foot, blurb) =
            (Rect { y: area.bottom() - 5, ..area }, game.info.blurb.replace('\n', " "));
        let advice = self.advice.as_deref().filter(|_| self.has_levels()).unwrap_or_default();
        canvas.centre(area, area.y, advice, canvas.theme.ink(game.info.accent));
        self.form.draw_foot(canvas, foot, &rows, &blurb, game.info.accent);
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let lines = self.lines();
        let sharer = self.form.row().and_then(|row| self.sharer_at(*lines.get(row)?));
        if sharer.is_some_and(|person| type_name(cx, person, &press.input)) {
            return Ok(Go::Stay);
        }
        match (&press.input, self.form.input(&press.input, lines.len())) {
            (Input::Esc, _) => return Ok(Go::Back),
            (Input::Char('?'), _) => return self.press(cx, Button::Rules),
            (Input::Char('m'), _) => cx.toggle_sound(self.plan.game),
            (_, Some(Wanted::Enter(_))) => return self.press(cx, Button::Start),
            (_, Some(Wanted::Button(button))) => return self.press(cx, button),
            (_, Some(Wanted::Step(row, direction))) => {
                if let Some(&line) = lines.get(row) {
                    self.step(cx, line, direction);
                }
            }
            (_, None) => {}
        }
        Ok(Go::Stay)
    }
}
