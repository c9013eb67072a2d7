//! The settings screen. Each change takes effect, and is written, at once.

use ratatui::layout::{Margin, Rect};

use crate::art::cards::Size;
use crate::art::{BOLD, Canvas, Editor, Input, Tone, centred, wrapped_step};
use crate::engine::cards::{Card, Face, Rank, Suit};
use crate::engine::grammar::capitalised;
use crate::engine::text::player_name;
use crate::engine::{Direction, Failure};
use crate::playable::{Command, Key};
use crate::store::settings::Preference;
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::{Buttons, Form, Row, Wanted};

const SWATCHES: [Tone; 7] =
    [Tone::Red, Tone::Orange, Tone::Yellow, Tone::Green, Tone::Cyan, Tone::Blue, Tone::Purple];

pub struct SettingsForm {
    form: Form<()>,
    name: Editor,
    /// The name as the page opened, which stands while the one being typed is another visitor's.
    old_name: String,
    /// The deck as the page opened may be a folder, which stays among these.
    decks: Vec<String>,
}

impl SettingsForm {
    pub fn new(cx: &Context) -> Self {
        let deck = cx.arcade.settings.get(Preference::Deck).to_owned();
        let mut decks = cx.arcade.decks();
        decks.extend(Some(deck).filter(|deck| !decks.contains(deck)));
        let old_name = cx.arcade.settings.get(Preference::Name).to_owned();
        let form = Form::new(Buttons::new([("Done", ())]));
        let mut page = Self { form, name: Editor::default(), old_name, decks };
        page.form.focus(0);
        page.name.set_text(cx.arcade.settings.get(Preference::Name));
        page
    }

    fn is_naming(&self) -> bool {
        self.form.row() == Some(Preference::Name as usize)
    }

    fn step(&self, cx: &mut Context, preference: Preference, direction: Direction) {
        let values = match preference {
            Preference::Deck => self.decks.iter().map(String::as_str).collect(),
            _ => preference.values().to_vec(),
        };
        step(cx, preference, &values, direction);
    }

    fn edit_name(&mut self, cx: &mut Context, input: &Input) {
        let before = self.name.text().to_owned();
        self.name.input(input);
        match player_name(self.name.text()) {
            Ok(name) if cx.arcade.check_name(&name).is_ok() => {
                cx.arcade.prefer(Preference::Name, &name)
            }
            Ok(_) => cx.arcade.prefer(Preference::Name, &self.old_name),
            Err(_) => self.name.set_text(&before),
        }
    }
}

pub fn row(cx: &Context, preference: Preference) -> Row {
    Row {
        label: capitalised(preference.key()).replace("Ascii", "ASCII"),
        value: match cx.arcade.settings.get(preference) {
            "" => "not set".to_owned(),
            value => value.to_owned(),
        },
        note: match preference {
            Preference::Deck if !cx.arcade.permissions.name_paths => "The cards to play with.",
            _ => note(preference),
        }
        .to_owned(),
    }
}

/// Changes a preference to the next of these values.
pub fn step(cx: &mut Context, preference: Preference, values: &[&str], direction: Direction) {
    if let Some(place) =
        values.iter().position(|value| *value == cx.arcade.settings.get(preference))
    {
        cx.arcade.prefer(preference, values[wrapped_step(place, values.len(), direction)]);
    }
}

const fn note(preference: Preference) -> &'static str {
    match preference {
        Preference::Theme => {
            "Each suits dark and light terminals. NO_COLOR and --color come first."
        }
        Preference::Ascii => {
            "Draw with plain ASCII only. Auto does so where Unicode wouldn't show."
        }
        Preference::Mouse => "Turn it off to select and copy text anywhere.",
        Preference::StoryClicks => {
            "In a story, a click examines a noun or takes an exit. Copying then needs Shift."
        }
        Preference::Animation => "With it off, the screen is still between moves.",
        Preference::Pace => "How quickly moves follow each other. It never changes a race.",
        Preference::AutoThrow => "Throws the coins for you when there is nothing else to do.",
        Preference::AutoMove => "Moves for you when only one piece can.",
        Preference::Sound => "Auto leaves it to each game; most are quiet.",
        Preference::Deck => "For cards of your own, set deck to their folder in the settings file.",
        Preference::Name => "Type the name for your scores, and for friends on the network.",
    }
}

impl Page for SettingsForm {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::new("Settings", [Command::keyed(Key::Arrows, "move and change", ""), BACK])
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let area = centred(area, 78, 21).inner(Margin::new(2, 0));
        let mut rows = Preference::ALL.map(|preference| row(cx, preference));
        if let Err(taken) = cx.arcade.check_name(self.name.text().trim()) {
            rows[Preference::Name as usize].note = format!("✗ {taken}");
        }
        let fields = self.form.draw_rows(
            canvas,
            Rect { y: area.y + 1, width: 40, height: 14, ..area },
            &rows,
            Tone::Yellow,
        );
        let jack = Face::Up(Card::Suited(Rank::Jack, Suit::Hearts));
        canvas.card(area.x + 52, area.y + 2, jack, Size::Medium);
        for (tone, x) in SWATCHES.into_iter().zip((area.x + 52..).step_by(2)) {
            canvas.put(x, area.y + 12, "●", canvas.theme.ink(tone));
        }
        let file = cx.arcade.whereabouts_of_settings();
        self.form.draw_foot(
            canvas,
            Rect { y: area.bottom() - 5, ..area },
            &rows,
            &file,
            Tone::Yellow,
        );
        if let Some(&field) = fields.last().filter(|_| self.is_naming()) {
            canvas.fill(field, canvas.theme.fill(Tone::Yellow));
            self.name.draw(canvas, field.inner(Margin::new(1, 0)), BOLD);
        }
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let input = &press.input;
        let is_editing = matches!(
            input,
            Input::Char(_)
                | Input::Paste(_)
                | Input::Backspace
                | Input::Delete
                | Input::Control(_)
                | Input::Home
                | Input::End
                | Input::Arrow(Direction::Left | Direction::Right)
        );
        if is_editing && self.is_naming() {
            self.edit_name(cx, input);
            return Ok(Go::Stay);
        }
        match (input, self.form.input(input, Preference::ALL.len())) {
            (Input::Esc, _) | (_, Some(Wanted::Button(()))) => return Ok(Go::Back),
            (_, Some(Wanted::Enter(_))) if self.is_naming() => self.form.buttons.is_active = true,
            (_, Some(Wanted::Enter(row))) => self.step(cx, Preference::ALL[row], Direction::Right),
            (_, Some(Wanted::Step(row, direction))) => {
                self.step(cx, Preference::ALL[row], direction)
            }
            (_, None) => {}
        }
        Ok(Go::Stay)
    }
}
