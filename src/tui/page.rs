//! One screenful of the arcade. Pages lie on a stack with the menu at the bottom.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::frame::Chrome;
use crate::active_game::ActiveGame;
use crate::arcade::Arcade;
use crate::art::sound::{Cue, Speaker};
use crate::art::{Canvas, Input};
use crate::engine::Failure;
use crate::playable::AnyGame;
use crate::store::settings::Preference;

/// One screenful: it draws itself, answers input, and says when it next needs to.
pub trait Page {
    fn chrome(&self, cx: &Context) -> Chrome;

    /// `area` is the inside of the frame: at least 78 columns by 21 rows.
    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect);

    /// A failure is shown over this page.
    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure>;

    /// Lets time pass before each drawing. A failure is shown in place of this page.
    fn tick(&mut self, _cx: &mut Context) -> Result<Go, Failure> {
        Ok(Go::Stay)
    }

    /// When to tick again if nothing else happens. A still page has no such time.
    fn wake(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// The drawing has reached the terminal.
    fn shown(&mut self, _now: Instant) {}

    /// When what is now going on by itself will have ended. `None` if it waits for the player.
    fn busy_until(&self, _now: Instant) -> Option<Instant> {
        None
    }

    fn game(&self) -> Option<&ActiveGame> {
        None
    }

    /// Gives its game up without closing it.
    fn into_game(self: Box<Self>) -> Option<ActiveGame> {
        None
    }

    /// Whether it must be ticked even with another page over it, as others are playing on.
    fn goes_on_covered(&self) -> bool {
        false
    }

    /// What mustn't be missed while the page can't be seen. `area` is the whole window.
    fn draw_while_covered(&self, _canvas: &mut Canvas, _area: Rect) {}

    fn close(&mut self, _cx: &mut Context) {}
}

/// The page to show next.
pub enum Go {
    Stay,
    Open(Box<dyn Page>),
    Replace(Box<dyn Page>),
    /// Closes everything above the menu, and opens this.
    FromMenu(Box<dyn Page>),
    Back,
    Menu,
    /// The same, with this page's table left to fill.
    Wait,
    Quit,
}

impl Go {
    pub fn open(page: impl Page + 'static) -> Self {
        Self::Open(Box::new(page))
    }
}

/// An input, and when it was made.
#[derive(Clone)]
pub struct Press {
    pub input: Input,
    pub at: Instant,
    /// The same key came a moment ago.
    pub is_held: bool,
    /// Or it came as long ago as a keyboard may wait before it starts to repeat.
    pub may_be_held: bool,
}

/// What every page is handed.
pub struct Context<'a> {
    pub arcade: &'a mut Arcade,
    pub now: Instant,
    /// The terminal's bell is to be rung with the next drawing.
    pub rings: bool,
    /// Why the latest line to be refused was, for a test to ask.
    pub refusal: Option<String>,
    /// Tests have none.
    speaker: Option<Speaker>,
}

impl<'a> Context<'a> {
    pub fn new(arcade: &'a mut Arcade, now: Instant, speaker: Option<Speaker>) -> Self {
        Self { arcade, now, rings: false, refusal: None, speaker }
    }

    pub fn is_on(&self, preference: Preference) -> bool {
        self.arcade.settings.switch(preference) == Some(true)
    }

    /// A motion or a rest, at the player's pace. Nothing changes a game against the clock.
    pub fn paced(&self, game: &AnyGame, length: Duration) -> Duration {
        match self.arcade.settings.get(Preference::Pace) {
            _ if game.is_race => length,
            "fast" => length / 2,
            "slow" => length * 2,
            _ => length,
        }
    }

    pub fn has_sound(&self, game: &AnyGame) -> bool {
        self.arcade.settings.switch(Preference::Sound).unwrap_or(game.info.sound)
    }

    pub fn toggle_sound(&mut self, game: &AnyGame) {
        self.arcade.prefer(Preference::Sound, if self.has_sound(game) { "off" } else { "on" });
        self.play(game, vec![Cue::GOOD]);
    }

    pub fn play(&mut self, game: &AnyGame, cues: Vec<Cue>) {
        if self.has_sound(game)
            && let Some(speaker) = &mut self.speaker
        {
            speaker.play(cues);
        }
    }
}
