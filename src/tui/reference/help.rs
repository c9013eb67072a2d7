//! A game's lessons, rules and keys; or how the arcade itself works.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};

use crate::active_game::{ActiveGame, help};
use crate::art::{Canvas, Input, Tone, centred};
use crate::engine::{Choices, Direction, Failure};
use crate::playable::{AnyGame, Command, Key, Passage, glossary};
use crate::store::settings::Preference;
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::{Buttons, Pager};

const FRAME: Duration = Duration::from_millis(40);

const ABOUT_THE_ARCADE: &str = "\
Each game costs a number of tokens. Type the number or the game's name and press Enter, or pick \
a cabinet with the arrows or the mouse. Anything else that you put in the slot ends your visit.

Every move is saved as you play, so you can leave at any moment, even by closing the window, and \
continue from this menu.";

const COMMON_KEYS: [(&str, &str); 8] = [
    ("Arrows", "move; in a game, so do h, j, k and l"),
    ("Enter", "act"),
    ("Esc", "step back; in a game, pause"),
    ("?", "a game's rules and keys"),
    (":", "type a command in a game"),
    ("m", "turn a game's sound on or off"),
    ("Ctrl-Z", "go to the shell; fg comes back"),
    ("Ctrl-C", "leave at once"),
];

const REPLAY_KEYS: [(&str, &str); 6] = [
    ("p", "play by itself, or pause"),
    ("Enter or Right", "the next move"),
    ("b or Left", "the move before"),
    ("Down and Up", "ten moves on, and ten back"),
    ("Home and End", "the start and the end; e is the end too"),
    ("Esc", "leave the replay"),
];

/// The page that `?` opens.
pub struct Help {
    game: Option<&'static AnyGame>,
    /// The settings that its lessons are drawn for.
    choices: Choices,
    /// How long each of the first pages plays, and when the present one began to.
    demonstrations: Vec<Duration>,
    began: Option<Instant>,
    /// How many pages of the game's lessons follow them.
    lessons: usize,
    /// The page after the lessons. A first visit has lessons only.
    text: Option<Pager>,
    page: usize,
    buttons: Buttons<Direction>,
}

impl Help {
    pub fn of(game: &'static AnyGame) -> Self {
        Self::listing(game, &game.commands())
    }

    pub fn of_game_in_play(active: &ActiveGame) -> Self {
        Self::listing(active.game, &active.commands()).with(&active.choices())
    }

    pub fn with(self, choices: &Choices) -> Self {
        Self { choices: choices.clone(), ..self }
    }

    fn listing(game: &'static AnyGame, commands: &[Command]) -> Self {
        let (colon, place) = if game.is_adventure { ("", "") } else { (":", " after a colon") };
        let name = |command: &Command| {
            let typed = (!command.typed.is_empty()).then(|| format!("{colon}{}", command.typed));
            command
                .key
                .map(|key| key.to_string())
                .into_iter()
                .chain(typed)
                .collect::<Vec<_>>()
                .join(" or ")
        };
        let mut text = help::rules(game);
        text.extend(["".into(), Passage::Heading(format!("Keys, and commands to type{place}"))]);
        text.extend(glossary(
            commands.iter().map(|command| (name(command), command.help.to_owned())).collect(),
        ));
        Self { text: Some(Pager::new(text)), ..Self::lessons(game) }
    }

    /// The demonstrations alone, if the game has any and they may be played.
    pub fn for_a_first_visit(cx: &Context, game: &'static AnyGame) -> Self {
        let help = Self::lessons(game);
        let is_played = cx.is_on(Preference::Animation) && !help.demonstrations.is_empty();
        Self { lessons: if is_played { 0 } else { help.lessons }, ..help }
    }

    fn lessons(game: &'static AnyGame) -> Self {
        let mut buttons = Buttons::new([("  ◀  ", Direction::Left), ("  ▶  ", Direction::Right)]);
        buttons.input(&Input::Tab);
        Self {
            game: Some(game),
            choices: Choices::default(),
            demonstrations: (game.demonstrations)(),
            began: None,
            lessons: game.lessons,
            text: None,
            page: 0,
            buttons,
        }
    }

    pub fn of_arcade() -> Self {
        Self::about("Jack's Arcade", ABOUT_THE_ARCADE)
    }

    /// For a page that belongs to no game.
    pub fn about(heading: &str, words: &str) -> Self {
        let mut text =
            vec![Passage::Heading(heading.to_owned()), "".into(), words.into(), "".into()];
        text.extend(key_list(&COMMON_KEYS));
        Self {
            game: None,
            choices: Choices::default(),
            demonstrations: Vec::new(),
            began: None,
            lessons: 0,
            text: Some(Pager::new(text)),
            page: 0,
            buttons: Buttons::new::<&str>([]),
        }
    }

    pub fn of_replay(game: &'static AnyGame) -> Self {
        let mut text = vec![Passage::Heading("Watching a replay".to_owned())];
        text.extend(key_list(&REPLAY_KEYS).into_iter().chain(["".into()]).chain(help::rules(game)));
        Self {
            text: Some(Pager::new(text)),
            demonstrations: Vec::new(),
            lessons: 0,
            ..Self::lessons(game)
        }
    }

    fn pictured_pages(&self) -> usize {
        self.demonstrations.len() + self.lessons
    }

    fn page_count(&self) -> usize {
        self.pictured_pages() + usize::from(self.text.is_some())
    }
}

fn key_list(keys: &[(&str, &str)]) -> Vec<Passage> {
    glossary(keys.iter().map(|&(key, help)| (key.to_owned(), help.to_owned())).collect())
}

impl Page for Help {
    fn chrome(&self, _: &Context) -> Chrome {
        let keys = if self.page < self.pictured_pages() {
            vec![
                Command::keyed(Key::Enter, "next", ""),
                Command::keyed(Key::Arrows, "turn the page", ""),
                BACK,
            ]
        } else {
            vec![Command::keyed(Key::Arrows, "scroll", ""), BACK]
        };
        let caption = match self.page_count() {
            1 => "help".to_owned(),
            pages => format!("page {} of {pages}", self.page + 1),
        };
        match self.game {
            Some(game) => Chrome::of(game, caption, keys),
            None => Chrome::new("Help", keys),
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if !cx.is_on(Preference::Animation) {
            self.demonstrations.clear();
        }
        self.began.get_or_insert(cx.now);
        Ok(Go::Stay)
    }

    fn wake(&self, now: Instant) -> Option<Instant> {
        (now < self.began? + *self.demonstrations.get(self.page)?).then_some(now + FRAME)
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let tone = self.game.map_or(Tone::Yellow, |game| game.info.accent);
        match (self.game.filter(|_| self.page < self.pictured_pages()), &mut self.text) {
            (Some(game), _) => {
                let area = area.inner(Margin::new(1, 0));
                let picture = Rect { height: area.height - 3, ..area };
                let at = cx.now.saturating_duration_since(self.began.unwrap_or(cx.now));
                match self.page.checked_sub(self.demonstrations.len()) {
                    Some(lesson) => (game.draw_lesson)(lesson, &self.choices, canvas, picture),
                    None => (game.draw_demonstration)(self.page, at, canvas, picture),
                }
                self.buttons.draw_row(
                    canvas,
                    Rect { y: area.bottom() - 3, height: 3, ..area },
                    tone,
                );
            }
            (None, Some(text)) => text.draw(canvas, centred(area, 76, area.height), tone),
            (None, None) => {}
        }
    }

    fn input(&mut self, _: &mut Context, press: &Press) -> Result<Go, Failure> {
        let (input, is_lesson) = (&press.input, self.page < self.pictured_pages());
        if !is_lesson && self.text.as_mut().is_some_and(|text| text.input(input)) {
            return Ok(Go::Stay);
        }
        let turn = match input {
            Input::Esc | Input::Char('?' | 'q') => return Ok(Go::Back),
            Input::Click(_) if is_lesson => self.buttons.input(input),
            _ if input.acts() => Some(Direction::Right),
            _ => input.direction(),
        };
        self.began.take_if(|_| matches!(turn, Some(Direction::Left | Direction::Right)));
        match turn {
            Some(Direction::Left) => self.page = self.page.saturating_sub(1),
            Some(Direction::Right) if self.page + 1 < self.page_count() => self.page += 1,
            Some(Direction::Right) if is_lesson || input.acts() => return Ok(Go::Back),
            _ => {}
        }
        Ok(Go::Stay)
    }
}
