//! The full screen: the picture and the hand on the left, the story on the right, and a line to
//! type on. A large window has the map, the exits and the journal beside the picture.

mod painting;
mod panels;
pub(super) mod props;
mod scroll;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use self::painting::Painted;
use self::panels::Links;
use self::scroll::{Measure, Scroll, fits, size};
use super::aids::completion::Sights;
use super::aids::journal::Journal;
use super::aids::map::Map;
use super::narration::ending;
use super::parser::Situation;
use super::rules::{Event, Jacques};
use super::story::{Position, Story};
use crate::art::sound::Cue;
use crate::art::{Canvas, Edit, Editor, Input, PLAIN, Theme, Tone, centred};
use crate::engine::Direction;
use crate::engine::grammar::count;
use crate::playable::{
    Beat, Command, Key, Passage, Playable, Response, Screen, ScreenContext, command,
};

pub const OPTIONS: Command =
    Command::typed("options", "list every move, to pick by number").on(Key::Tab, "options");
pub const COMPLETE: Command =
    Command::keyed(Key::Tab, "complete", "complete the word being typed, from what is in sight");
pub const HINT: Command =
    Command::typed("hint", "get a hint, plainer each time").on(Key::Function(2), "hint");
pub const SCROLL: Command = Command::keyed(Key::Pages, "scroll", "read back through the story");
pub const HISTORY: Command =
    Command::keyed(Key::Arrows, "history", "edit the line, or recall an earlier one");
const ENTER: Command = Command::keyed(Key::Enter, "do it", "");
const GO_ON: Command = Command::keyed(Key::Enter, "go on", "");

/// Longer lines are tiring to read.
const WIDEST_TEXT: u16 = 72;

/// What the text keeps of a window's width, and the hand and the prompt of its height.
const BESIDE_PAINT: (u16, u16) = (62, 15);

/// The smallest window that has the panels.
const LARGE: (u16, u16) = (124, 38);
/// What the panels keep of its width, and the text of its height.
const BESIDE_PAINT_IF_LARGE: (u16, u16) = (78, 21);
/// Tab completes from so many of the latest passages, and as many places.
const RECENT_PASSAGES: usize = 60;

fn is_large(area: Rect) -> bool {
    area.width >= LARGE.0 && area.height >= LARGE.1
}

/// The columns and rows to keep for the picture and its frame. They suit the story's largest paint,
/// so that nothing shifts from scene to scene.
fn frame_size(area: Rect, story: &Story, theme: Theme) -> (u16, u16) {
    let (columns, rows) = if is_large(area) { BESIDE_PAINT_IF_LARGE } else { BESIDE_PAINT };
    let room =
        Rect::new(0, 0, area.width.saturating_sub(columns), area.height.saturating_sub(rows));
    let paints =
        story.pages().filter_map(|page| page.paint.0.first()).filter(|_| theme.has_pixels());
    let usual = (
        if area.width >= 110 { 43 } else { 32 },
        if is_large(area) { room.height } else { props::FRAME_HEIGHT },
    );
    let sizes = paints.map(|back| painting::fitted(back, room).1);
    sizes.fold(usual, |(width, height), paint| {
        (width.max(paint.width + 2), height.max(paint.height + 2))
    })
}

#[derive(Default)]
pub struct StoryScreen {
    editor: Editor,
    scroll: Scroll,
    /// A death colours the screen until the player's next Enter.
    death: Option<String>,
    surroundings: Option<Surroundings>,
    links: Links,
    /// The words that Tab couldn't choose between.
    completions: Vec<String>,
    /// The map is shown, until the next key, while it has been asked for more often than this.
    maps_closed: usize,
}

/// What is worked out once for each position.
struct Surroundings {
    at: Position,
    sights: Sights,
    map: Map,
    journal: Option<Journal>,
}

/// Where the parts of the screen go.
struct Areas {
    /// The picture's frame and the hand. It has no width if the picture goes in the text.
    side: Rect,
    text: Rect,
    panels: Option<Rect>,
    body: Rect,
    rule: Rect,
    prompt: Rect,
}

impl Areas {
    fn new(area: Rect, (side_width, frame_height): (u16, u16), is_picture_wide: bool) -> Self {
        let (has_panels, inner) =
            (is_large(area) && !is_picture_wide, area.inner(Margin::new(1, 0)));
        let area = if has_panels {
            inner
        } else {
            centred(inner, side_width + WIDEST_TEXT + 5, area.height)
        };
        let [body, rule, prompt] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
                .areas(area);
        let (side_width, gap) = if is_picture_wide { (0, 0) } else { (side_width, 2) };
        let [side, _, right] = Layout::horizontal([
            Constraint::Length(side_width),
            Constraint::Length(gap),
            Constraint::Fill(1),
        ])
        .areas(body);
        let top = if has_panels { frame_height } else { 0 };
        let [panels, text] =
            Layout::vertical([Constraint::Length(top), Constraint::Fill(1)]).areas(right);
        let text = Rect {
            width: text.width.saturating_sub(gap / 2).min(if has_panels {
                WIDEST_TEXT + 18
            } else {
                u16::MAX
            }),
            ..text
        };
        Self { side, text, panels: has_panels.then_some(panels), body, rule, prompt }
    }
}

impl Screen<Jacques> for StoryScreen {
    fn draw(&mut self, cx: &ScreenContext<Jacques>, canvas: &mut Canvas, area: Rect) {
        let (accent, picture) = (self.accent(cx), &self.picture(cx)[..]);
        let painted = self.painted(cx).filter(|_| canvas.theme.has_pixels());
        let (side_width, frame_height) = frame_size(area, cx.setup, canvas.theme);
        // A picture too wide to go beside the text goes in it, and takes the side's room too.
        let is_wide = painted.is_none() && size(picture).0 > side_width.into();
        let Areas { side, text, panels, body, rule, prompt } =
            Areas::new(area, (side_width, frame_height), is_wide);
        if let Some(known) = self.surroundings.as_ref().filter(|_| self.shows_map(cx)) {
            panels::draw_whole_map(&known.map, canvas, body, accent);
            return self.draw_prompt(cx, canvas, rule, prompt);
        }
        let (side, text) = if is_wide { props::below(text, cx.view) } else { (side, text) };
        let frame = props::draw_holdings(cx.view, canvas, side, frame_height);
        let frame = panels.map_or(frame, |panels| Rect { height: panels.height, ..frame });
        let is_painted = painted.is_some_and(|painted| props::draw_paint(&painted, canvas, frame));
        // Paint stands for the picture, whatever the picture's size.
        let aside = if is_painted { (u16::MAX, u16::MAX) } else { props::room_in(frame) };
        if !is_wide && !is_painted {
            props::draw_picture(
                if fits(picture, aside) { picture } else { &[] },
                canvas,
                frame,
                accent,
            );
        }

        let measure = Measure { width: text.width, glyphs: canvas.theme.glyphs, aside };
        self.scroll.follow(cx.moment.log, measure, text.height);
        if let Some(Surroundings { sights, map, journal, .. }) = &self.surroundings {
            self.links = self.scroll.draw(canvas, text, accent, sights);
            self.links.extend(
                panels
                    .into_iter()
                    .flat_map(|area| panels::draw(map, journal.as_ref(), canvas, area, accent)),
            );
        }
        self.draw_prompt(cx, canvas, rule, prompt);
    }

    fn refresh(&mut self, cx: &ScreenContext<Jacques>) {
        let (story, at) = (cx.setup, cx.view.position(cx.setup));
        if self.surroundings.as_ref().is_none_or(|known| known.at != at) {
            let here = Situation::new(story, &at, None);
            let (sights, map) = (
                Sights::of(
                    &here,
                    cx.text
                        .history
                        .places()
                        .iter()
                        .rev()
                        .take(RECENT_PASSAGES)
                        .map(|place| place.1.clone()),
                ),
                Map::of(cx.text.history.places(), &here),
            );
            let journal = (!story.journal.is_empty()).then(|| Journal::of(story, &at));
            self.surroundings = Some(Surroundings { at, sights, map, journal });
        }
    }

    fn input(&mut self, cx: &ScreenContext<Jacques>, input: &Input) -> Response {
        let is_blank = self.editor.text().is_empty();
        self.death.take_if(|_| *input == Input::Enter);
        let closes_map = self.shows_map(cx) && !input.is_passive();
        if !input.is_passive() {
            (self.maps_closed, self.completions) = (cx.text.maps_asked_for, Vec::new());
        }
        match input {
            Input::Enter | Input::Esc | Input::Click(_) if closes_map => {}
            Input::Tab if !is_blank => self.complete(cx),
            Input::Click(position) if !cx.turn.is_over() => {
                return panels::clicked(&self.links, *position)
                    .map_or(Response::Ignored, Response::Line);
            }
            Input::PageUp => self.scroll.by(-self.scroll.page()),
            Input::PageDown => self.scroll.by(self.scroll.page()),
            Input::Scroll(Direction::Up) => self.scroll.by(-3),
            Input::Scroll(Direction::Down) => self.scroll.by(3),
            _ if input.acts() && is_blank && self.scroll.is_unread() => {
                self.scroll.by(self.scroll.page())
            }
            Input::Char('?') if is_blank => return Response::Ignored,
            _ if cx.turn.is_over() => return Response::Ignored,
            Input::Char(' ') if is_blank => {}
            _ => {
                return match self.editor.input(input) {
                    Edit::Entered(line) => Response::Line(line),
                    Edit::Changed => Response::Handled,
                    Edit::Ignored => Response::Ignored,
                };
            }
        }
        Response::Handled
    }

    fn keys(&self, cx: &ScreenContext<Jacques>) -> Vec<Command> {
        match cx.turn.is_over() {
            true => vec![GO_ON, SCROLL, command::UNDO],
            false if self.editor.text().is_empty() => {
                let goes_on = self.scroll.is_unread() || self.shows_map(cx);
                vec![if goes_on { GO_ON } else { ENTER }, OPTIONS, HINT, SCROLL]
            }
            false => vec![ENTER, COMPLETE, HINT, SCROLL],
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Jacques>) -> Beat {
        self.death = None;
        let cue = match cx.fresh.last() {
            Some(Event::Died(death)) => {
                self.death = Some(death.clone());
                Some(Cue::BAD)
            }
            Some(Event::Began(_)) => Some(Cue::GOOD),
            Some(Event::Chose(_) | Event::Entered(_)) => Some(Cue::TAP),
            Some(Event::Ended(_)) | None => None,
        };
        Beat { cues: cue.into_iter().collect(), ..Beat::default() }
    }

    fn caption(&self, cx: &ScreenContext<Jacques>) -> String {
        let title = &cx.setup.stages[cx.view.position(cx.setup).stage].page.title;
        match cx.view.deaths {
            0 => title.clone(),
            deaths => format!("{title} · {}", count(deaths as usize, "death")),
        }
    }

    fn accent(&self, cx: &ScreenContext<Jacques>) -> Tone {
        match self.death {
            Some(_) => Tone::Red,
            None if cx.turn.is_over() => Tone::Yellow,
            _ => Jacques::INFO.accent,
        }
    }

    fn draw_result(&mut self, cx: &ScreenContext<Jacques>, canvas: &mut Canvas, area: Rect) {
        if self.painted(cx).and_then(|painted| painted.draw(canvas, area)).is_none() {
            canvas.picture(area, &self.picture(cx), canvas.theme.ink(Tone::Yellow));
        }
    }
}

impl StoryScreen {
    fn shows_map(&self, cx: &ScreenContext<Jacques>) -> bool {
        cx.text.maps_asked_for > self.maps_closed
    }

    /// Completes as much of the last word as is sure.
    fn complete(&mut self, cx: &ScreenContext<Jacques>) {
        let (Some(Surroundings { sights, .. }), line) = (&self.surroundings, self.editor.text())
        else {
            return;
        };
        let recent = cx.moment.log.passages().iter().rev().take(RECENT_PASSAGES);
        let words = sights.completions(
            line,
            recent.filter(|passage| matches!(passage, Passage::Prose(_))).map(Passage::words),
        );
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return };
        let shared: String = first
            .chars()
            .zip(last.chars())
            .take_while(|(one, other)| one == other)
            .map(|pair| pair.0)
            .collect();
        let (before, after) =
            (line.trim_end_matches(char::is_alphanumeric), if words.len() == 1 { " " } else { "" });
        self.editor.set_text(&format!("{before}{shared}{after}"));
        self.completions = if words.len() == 1 { Vec::new() } else { words };
    }

    /// The picture of the death or the ending, if there is one, and otherwise of the scene.
    fn picture(&self, cx: &ScreenContext<Jacques>) -> Vec<String> {
        let (story, at) = (cx.setup, cx.view.position(cx.setup));
        let death = story.deaths.iter().find(|death| Some(&death.id) == self.death.as_ref());
        match ending(cx).or(death).map(|page| page.picture(&at)) {
            Some([]) if death.is_some() => props::GRAVE.map(str::to_owned).into(),
            Some([]) | None => story.picture(&at).to_vec(),
            Some(own) => own.to_vec(),
        }
    }

    /// The same, in colour. A death that has no paint gets the gravestone.
    fn painted<'a>(&self, cx: &'a ScreenContext<Jacques>) -> Option<Painted<'a>> {
        let (story, at) = (&**cx.setup, cx.view.position(cx.setup));
        let place = [&story.scenes[at.scene].page, &story.stages[at.stage].page];
        let pages = match story.deaths.iter().find(|death| Some(&death.id) == self.death.as_ref()) {
            Some(death) => vec![death],
            None => ending(cx).into_iter().chain(place).collect(),
        };
        props::painted(story, &pages, &at)
    }

    fn draw_prompt(
        &self,
        cx: &ScreenContext<Jacques>,
        canvas: &mut Canvas,
        rule: Rect,
        line: Rect,
    ) {
        let (theme, accent) = (canvas.theme, self.accent(cx));
        canvas.put_within(rule, &"─".repeat(rule.width.into()), theme.ink(Tone::Grey));
        if !self.completions.is_empty() {
            canvas.put_within(
                rule.inner(Margin::new(2, 0)),
                &format!(" {} ", self.completions.join("  ")),
                theme.ink(accent),
            );
        } else if self.scroll.is_unread() && !self.shows_map(cx) && !rule.is_empty() {
            canvas.right(rule.right().saturating_sub(1), rule.y, " ▼ more ", theme.fill(accent));
        }
        if cx.turn.is_over() {
            canvas.centre(line, line.y, "The End", theme.strong(accent));
            return;
        }
        if cx.audience.is_replay {
            return;
        }
        let x = canvas.put_within(line, "› ", theme.strong(accent));
        let field = Rect { x, width: line.right().saturating_sub(x), ..line };
        if self.editor.text().is_empty() {
            let prompt = match self.scroll.is_unread() {
                _ if self.shows_map(cx) => "Press Enter to put the map away.",
                true => "Press Enter to read on.",
                false => "What do you do?",
            };
            canvas.put_within(field, prompt, theme.ink(Tone::Grey));
        }
        self.editor.draw(canvas, field, PLAIN);
    }
}
