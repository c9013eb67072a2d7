//! Play on the full screen.

mod app;
mod frame;
mod inbox;
mod page;
mod pages;
mod play;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use self::app::App;
use self::inbox::{Arrival, Inbox};
use self::terminal::Terminal;
use super::{FAREWELL, Start, Visit};
use crate::art::sound::Speaker;
use crate::engine::{Failure, Runner};

pub fn run(visit: &mut Visit, start: Start) -> Result<(), Failure> {
    let inbox = Inbox::new();
    visit.wake = inbox.waker();
    visit.runner = Runner::Background(inbox.waker());
    // Opened first, so that a file that can't be used is reported on an ordinary terminal.
    let mut app = App::open(visit, start, Instant::now(), Some(Speaker::default()))?;
    inbox.watch_signals()?;
    let mut terminal = Terminal::enter()?;
    inbox.watch_terminal();
    // An error here means that the terminal has gone, and there is nobody left to tell.
    drive(&mut app, &mut terminal, &inbox).ok();
    app.close();
    drop(terminal);
    writeln!(io::stdout(), "{FAREWELL}").ok();
    Ok(())
}

fn drive(app: &mut App, terminal: &mut Terminal, inbox: &Inbox) -> io::Result<()> {
    let mut clock = Clock::default();
    while app.is_open() {
        let area = terminal.area()?;
        clock.run(frame::fits(area));
        app.tick(clock.now());
        terminal.show(app.draw(area))?;
        app.shown(clock.now());

        let deadline = app.wake().filter(|_| frame::fits(area)).map(|wake| wake + clock.lost);
        match inbox.next(deadline) {
            Arrival::Input(input, at) if frame::fits(area) => {
                app.input(input, at - clock.lost, clock.now())
            }
            Arrival::Input(..) | Arrival::Wake => {}
            Arrival::Repaint => terminal.repaint()?,
            Arrival::Suspend => {
                clock.run(false);
                terminal.suspend()?;
            }
            Arrival::Stop => break,
        }
    }
    Ok(())
}

/// The time as pages know it. It stands still while the arcade is suspended or doesn't fit.
#[derive(Default)]
struct Clock {
    lost: Duration,
    stopped: Option<Instant>,
}

impl Clock {
    fn now(&self) -> Instant {
        self.stopped.unwrap_or_else(Instant::now) - self.lost
    }

    fn run(&mut self, should_run: bool) {
        if !should_run {
            self.stopped.get_or_insert_with(Instant::now);
        } else if let Some(stopped) = self.stopped.take() {
            self.lost += stopped.elapsed();
        }
    }
}
