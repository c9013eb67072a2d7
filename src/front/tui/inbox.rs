//! Everything that can wake the full screen arrives on one channel.
//!
//! The main thread never calls the terminal library's `poll`, which can overrun its timeout on
//! half an escape sequence and spins for ever on a closed terminal.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{io, thread};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use crate::art::Input;
use crate::engine::Direction;
use crate::engine::Waker;

pub enum Arrival {
    /// Stamped by the reader, so that a busy main thread can't add to a reaction time.
    Input(Input, Instant),
    /// A deadline, or news from the network.
    Wake,
    Repaint,
    Suspend,
    Stop,
}

pub struct Inbox {
    post: Sender<Arrival>,
    arrivals: Receiver<Arrival>,
}

impl Inbox {
    pub fn new() -> Self {
        let (post, arrivals) = mpsc::channel();
        Self { post, arrivals }
    }

    pub fn waker(&self) -> Waker {
        let post = self.post.clone();
        Arc::new(move || drop(post.send(Arrival::Wake)))
    }

    pub fn next(&self, deadline: Option<Instant>) -> Arrival {
        let Some(deadline) = deadline else { return self.arrivals.recv().unwrap_or(Arrival::Stop) };
        self.arrivals
            .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            .unwrap_or(Arrival::Wake)
    }

    pub fn watch_signals(&self) -> io::Result<()> {
        let mut signals =
            Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
        let post = self.post.clone();
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                post.send(match signal {
                    SIGTSTP => Arrival::Suspend,
                    SIGCONT | SIGWINCH => Arrival::Repaint,
                    _ => Arrival::Stop,
                })
            })
        });
        Ok(())
    }

    pub fn watch_terminal(&self) {
        let post = self.post.clone();
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                arrivals(event, Instant::now())
                    .into_iter()
                    .try_for_each(|arrival| post.send(arrival))?;
            }
            post.send(Arrival::Stop)
        });
        // A closed window sends no SIGHUP under `nohup` or `setsid`, and the reader never notices.
        let post = self.post.clone();
        thread::spawn(move || {
            let stdin = io::stdin();
            while poll(&mut [PollFd::new(&stdin, PollFlags::empty())], None)
                == Err(rustix::io::Errno::INTR)
            {}
            post.send(Arrival::Stop)
        });
    }
}

fn arrivals(event: Event, at: Instant) -> Vec<Arrival> {
    let inputs = match event {
        // Esc and a key right behind it are read as one, with Alt.
        Event::Key(key) if key.is_press() && key.modifiers.contains(KeyModifiers::ALT) => {
            [matches!(key.code, KeyCode::Char(_)).then_some(Input::Esc), from_key(key)]
        }
        Event::Key(key) if key.is_press() => [None, from_key(key)],
        Event::Mouse(mouse) => [None, from_mouse(mouse)],
        Event::Paste(text) => [None, Some(Input::Paste(text))],
        _ => [None, None],
    };
    let arrival = |input| match input {
        Input::Control('c' | '\\' | '4') => Arrival::Stop,
        Input::Control('z') => Arrival::Suspend,
        Input::Control('l') => Arrival::Repaint,
        input => Arrival::Input(input, at),
    };
    inputs.into_iter().flatten().map(arrival).collect()
}

fn from_key(key: KeyEvent) -> Option<Input> {
    let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(match key.code {
        // Some terminals send Backspace as 0x08, and some programs send Enter as a line feed.
        KeyCode::Char('h') if with_control => Input::Backspace,
        KeyCode::Char('j') if with_control => Input::Enter,
        KeyCode::Char(glyph) if with_control => Input::Control(glyph),
        KeyCode::Char(glyph) => Input::Char(glyph),
        KeyCode::Up => Input::Arrow(Direction::Up),
        KeyCode::Down => Input::Arrow(Direction::Down),
        KeyCode::Left => Input::Arrow(Direction::Left),
        KeyCode::Right => Input::Arrow(Direction::Right),
        KeyCode::Enter => Input::Enter,
        KeyCode::Esc => Input::Esc,
        KeyCode::Tab => Input::Tab,
        KeyCode::BackTab => Input::BackTab,
        KeyCode::Backspace => Input::Backspace,
        KeyCode::Delete => Input::Delete,
        KeyCode::Home => Input::Home,
        KeyCode::End => Input::End,
        KeyCode::PageUp => Input::PageUp,
        KeyCode::PageDown => Input::PageDown,
        KeyCode::F(number) => Input::Function(number),
        _ => return None,
    })
}

fn from_mouse(mouse: MouseEvent) -> Option<Input> {
    let position = Position::new(mouse.column, mouse.row);
    Some(match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Input::Click(position),
        MouseEventKind::Down(MouseButton::Right) => Input::RightClick(position),
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Input::Hover(position),
        MouseEventKind::ScrollUp => Input::Scroll(Direction::Up),
        MouseEventKind::ScrollDown => Input::Scroll(Direction::Down),
        _ => return None,
    })
}
