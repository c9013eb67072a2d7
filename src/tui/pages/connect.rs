//! Getting a seat in a network game.

use std::path::{Path, PathBuf};

use ratatui::layout::Rect;

use super::Message;
use super::question::Question;
use crate::arcade::NAME_QUESTION;
use crate::art::{BOLD, Canvas, Input, Tone, centred};
use crate::engine::typed::is_quit;
use crate::engine::{Failure, Job};
use crate::net::{Client, Destination};
use crate::playable::{Command, Key};
use crate::tui::frame::Chrome;
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::play::Play;
use crate::tui::widgets::draw_panel;

pub fn ask_for_invite(invite: &str) -> Question {
    let how = "Your friend picks a game and chooses \"Play a friend\". That gives them an invite. Paste it here.";
    let join = |cx: &mut Context, typed: &str| {
        set_out(cx, Destination::Invited(cx.arcade.reach.invite(typed)?)).map(Go::Open)
    };
    Question::new("Join a friend", how, "join", join).offering(invite)
}

/// The first page on the way to a table.
pub fn set_out(cx: &mut Context, destination: Destination) -> Result<Box<dyn Page>, Failure> {
    if !cx.arcade.must_ask_name(&destination) {
        return Ok(Box::new(Connecting::new(cx, destination)?));
    }
    let go_on = move |cx: &mut Context, typed: &str| {
        if is_quit(typed) {
            return Ok(Go::Quit);
        }
        cx.arcade.answer_name(typed)?;
        set_out(cx, destination.clone()).map(Go::Replace)
    };
    let text =
        format!("{NAME_QUESTION}\nYou are asked only once, and can change it in the settings.");
    Ok(Box::new(
        Question::new("Your name", text, "go on", go_on).offering(&cx.arcade.setups().name),
    ))
}

/// Waits for a server, which can take seconds not to answer.
pub struct Connecting {
    job: Job<Result<Client, Failure>>,
    /// A seat that was ours before, and the saves to go on to if it can't be had.
    kept: Option<(PathBuf, Vec<PathBuf>)>,
}

impl Connecting {
    fn new(cx: &Context, destination: Destination) -> Result<Self, Failure> {
        let connector = cx.arcade.connector()?;
        Ok(Self {
            job: cx.arcade.runner.for_network().start(|_| connector.connect(destination)),
            kept: None,
        })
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
        let active = cx.arcade.sit_down(client?)?;
        Ok(Go::Replace(Box::new(Play::new(cx, active))))
    }
}
