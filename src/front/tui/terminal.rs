//! Takes the terminal over, and gives it back as it was however the arcade ends.
//!
//! This drives ratatui's backend directly. Its `Terminal` writes even when nothing has changed,
//! asks for the cursor's position when it clears, and prints to a dead terminal when dropped.

use std::io::{self, Write};
use std::{panic, process};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use rustix::termios::{QueueSelector, tcflush};

/// Larger windows get this much, which bounds a frame's memory.
const LARGEST: Rect = Rect::new(0, 0, 1000, 400);

/// All that the terminal is asked to show.
#[derive(Default, PartialEq)]
pub struct Picture {
    pub buffer: Buffer,
    pub focus: Option<Position>,
    pub is_typing: bool,
    pub wants_mouse: bool,
}

pub struct Terminal {
    shown: Picture,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // Whichever thread it was, the screen has gone, so the rest mustn't carry on.
            process::exit(1);
        }));
        // The theme has already dealt with NO_COLOR and --color.
        crossterm::style::force_color_output(true);
        let mut terminal = Self { shown: Picture::default() };
        terminal.repaint()?;
        Ok(terminal)
    }

    pub fn area(&self) -> io::Result<Rect> {
        let size = terminal::window_size()?;
        // A serial line has no size to tell.
        let (columns, rows) =
            if size.columns == 0 && size.rows == 0 { (80, 24) } else { (size.columns, size.rows) };
        Ok(Rect::new(0, 0, columns, rows).intersection(LARGEST))
    }

    /// Sets the terminal up again and forgets what it shows, as anything may have happened to it.
    pub fn repaint(&mut self) -> io::Result<()> {
        if self.shown.wants_mouse {
            execute!(io::stdout(), DisableMouseCapture)?;
        }
        if !terminal::is_raw_mode_enabled()? {
            terminal::enable_raw_mode()?;
            execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste)?;
        }
        self.shown = Picture::default();
        Ok(())
    }

    /// Returns once the shell has brought the arcade back.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.repaint()
    }

    /// Writes what has changed, all at once, and nothing if nothing has.
    pub fn show(&mut self, picture: Picture) -> io::Result<()> {
        if picture == self.shown {
            return Ok(());
        }
        let mut bytes = Vec::new();
        queue!(bytes, Hide)?;
        if picture.buffer.area != self.shown.buffer.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown.buffer = Buffer::empty(picture.buffer.area);
        }
        CrosstermBackend::new(&mut bytes)
            .draw(self.shown.buffer.diff(&picture.buffer).into_iter())?;
        if let Some(focus) = picture.focus {
            queue!(bytes, MoveTo(focus.x, focus.y))?;
        }
        if picture.is_typing {
            queue!(bytes, Show)?;
        }
        match (self.shown.wants_mouse, picture.wants_mouse) {
            (false, true) => queue!(bytes, EnableMouseCapture)?,
            (true, false) => queue!(bytes, DisableMouseCapture)?,
            _ => {}
        }
        self.shown = picture;
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: the terminal may have been closed.
fn restore() {
    execute!(
        io::stdout(),
        DisableMouseCapture,
        DisableBracketedPaste,
        ResetColor,
        LeaveAlternateScreen,
        Show
    )
    .ok();
    // Keys that were mashed on the way out mustn't land in the shell.
    tcflush(io::stdin(), QueueSelector::IFlush).ok();
    terminal::disable_raw_mode().ok();
}
