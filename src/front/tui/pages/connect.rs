//! Getting a seat in a network game.

use std::path::{Path, PathBuf};

use ratatui::layout::{Margin, Rect};

use super::Message;
use crate::art::{BOLD, Border, Canvas, Editor, Input, PLAIN, Tone, centred};
use crate::cabinet::{Command, Key};
use crate::engine::{Failure, Job, Refusal};
use crate::front::round::Round;
use crate::front::tui::frame::{BACK, Chrome};
use crate::front::tui::page::{Context, Go, Page, Press};
use crate::front::tui::play::Play;
use crate::front::tui::widgets::draw_panel;
use crate::net::{Client, Destination};

/// Asks for an invite.
pub struct Join {
    invite: Editor,
    refusal: Option<Refusal>,
}

impl Join {
    pub fn new(invite: &str) -> Self {
        let mut page = Self { invite: Editor::default(), refusal: None };
        page.invite.set_text(invite);
        page
    }
}

impl Page for Join {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            is_copyable: true,
            ..Chrome::new("Join a friend", [Command::keyed(Key::Enter, "join", ""), BACK])
        }
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        let (theme, area) = (canvas.theme, centred(area, 64, 11));
        let how = "Your friend picks a game and chooses \"Play a friend\". That gives them an invite. Paste it here.";
        canvas.centred_paragraph(area, how, PLAIN);
        let field = canvas.border(
            Rect { y: area.y + 4, height: 3, ..area },
            Border::Double,
            theme.ink(Tone::Yellow),
        );
        self.invite.draw(canvas, field.inner(Margin::new(1, 0)), BOLD);
        if let Some(refusal) = &self.refusal {
            canvas.centred_paragraph(
                Rect { y: area.y + 8, height: 3, ..area },
                &format!("✗ {refusal}"),
                theme.strong(Tone::Red),
            );
        }
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        self.refusal = None;
        match (&press.input, self.invite.text().parse()) {
            (Input::Esc, _) => return Ok(Go::Back),
            (Input::Enter, Ok(invite)) => {
                return Ok(Go::open(Connecting::new(cx, Destination::Invited(invite))?));
            }
            (Input::Enter, Err(refusal)) => self.refusal = Some(refusal),
            (input, _) => drop(self.invite.input(input)),
        }
        Ok(Go::Stay)
    }
}

/// Waits for a server, which can take seconds not to answer.
pub struct Connecting {
    job: Job<Result<Client, Failure>>,
    /// A seat that was ours before, and the saves to go on to if it can't be had.
    kept: Option<(PathBuf, Vec<PathBuf>)>,
}

impl Connecting {
    pub fn new(cx: &Context, destination: Destination) -> Result<Self, Failure> {
        let connector = cx.visit.connector()?;
        Ok(Self { job: cx.visit.runner.start(|_| connector.connect(destination)), kept: None })
    }

    pub fn to_kept_seat(cx: &Context, seat: &Path, others: &[PathBuf]) -> Result<Self, Failure> {
        let kept = Some((seat.to_owned(), others.to_vec()));
        Ok(Self { kept, ..Self::new(cx, Destination::Kept(seat.to_owned()))? })
    }
}

impl Page for Connecting {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::new("Play a friend", [Command::keyed(Key::Esc, "cancel", "")])
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        let inside = draw_panel(canvas, centred(area, 30, 5), "", Tone::Yellow);
        canvas.centre(inside, inside.y, "Connecting...", BOLD);
    }

    fn input(&mut self, _: &mut Context, press: &Press) -> Result<Go, Failure> {
        Ok(if press.input == Input::Esc { Go::Back } else { Go::Stay })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        let Some(client) = self.job.take() else { return Ok(Go::Stay) };
        if let (Err(why), Some((seat, others))) = (&client, self.kept.take()) {
            return Ok(Go::Replace(Box::new(Message::of_lost_seat(why, seat, others))));
        }
        let round = Round::remote(cx.visit, client?)?;
        Ok(Go::Replace(Box::new(Play::new(cx, round))))
    }
}
