//! Play on the full screen.

mod app;
mod frame;
mod inbox;
mod keyboard;
mod pace;
mod page;
mod pages;
mod play;
mod reference;
mod simulation;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use signal_hook::iterator::Signals;

use self::app::App;
use self::inbox::{Arrival, Inbox};
pub use self::simulation::Simulation;
use self::terminal::Terminal;
use crate::arcade::{Arcade, FAREWELL, Start};
use crate::art::sound::Speaker;
use crate::engine::{Failure, Runner};

pub fn run(arcade: &mut Arcade, start: Start) -> Result<(), Failure> {
    let inbox = Inbox::new();
    arcade.wake = inbox.waker();
    let runner = if arcade.visitors.is_some() { Runner::LowPriority } else { Runner::Background };
    arcade.runner = runner(inbox.waker());
    arcade.notices.wake_with(inbox.waker());
    arcade.follow_own_server();
    let speaker = Speaker::new(arcade.permissions.start_programs);
    // Opened first, so that a file that can't be used is reported on an ordinary terminal.
    let mut app = App::open(arcade, start, Instant::now(), Some(speaker))?;
    let signals = inbox::catch_signals()?;
    let mut terminal = Terminal::enter()?;
    // An error here means that the terminal has gone, and there is nobody left to tell.
    drive(&mut app, &mut terminal, &inbox, signals).ok();
    app.close();
    drop(terminal);
    if terminal::is_in_foreground() {
        writeln!(io::stdout(), "{FAREWELL}").ok();
    }
    Ok(())
}

fn drive(
    app: &mut App,
    terminal: &mut Terminal,
    inbox: &Inbox,
    signals: Signals,
) -> io::Result<()> {
    let (mut clock, mut inputs) = (Clock::default(), VecDeque::new());
    let mut unwatched = Some(signals);
    while app.is_open() {
        let area = terminal.area()?;
        clock.run(frame::fits(area));
        app.tick(clock.now());
        terminal.show(app.draw(area))?;
        if app.take_bell() {
            terminal.ring()?;
        }
        app.shown(clock.now());
        // Starting threads takes time that the first frame shouldn't wait for.
        if let Some(signals) = unwatched.take() {
            inbox.watch_signals(signals);
            inbox.watch_terminal();
        }
        if let Some((input, at)) = inputs.pop_front() {
            app.input(input, at, clock.now());
            continue;
        }
        let deadline = app.wake().filter(|_| frame::fits(area)).map(|wake| wake + clock.lost);
        match inbox.next(deadline) {
            Arrival::Stroke(stroke, at) if frame::fits(area) => {
                inputs.extend(
                    stroke.inputs(app.key_use()).into_iter().map(|input| (input, at - clock.lost)),
                );
                if let Some((input, at)) = inputs.pop_front() {
                    app.input(input, at, clock.now());
                }
            }
            Arrival::Stroke(..) | Arrival::Wake => {}
            Arrival::Repaint => terminal.repaint(),
            Arrival::Suspend if !terminal::has_a_shell() => {}
            Arrival::Quit => break,
            arrival @ (Arrival::Suspend | Arrival::Continue) => {
                clock.run(false);
                if matches!(arrival, Arrival::Suspend) {
                    terminal.give_back();
                    inbox.stop_job()?;
                }
                wait_for_the_foreground(inbox)?;
                terminal.take_over()?;
            }
        }
    }
    Ok(())
}

/// After `bg` there is nothing to do but stop again, and `kill %1` continues us only to end us.
fn wait_for_the_foreground(inbox: &Inbox) -> io::Result<()> {
    while !terminal::is_in_foreground() {
        let until = Instant::now() + Duration::from_millis(200);
        while Instant::now() < until && !terminal::is_in_foreground() {
            if let Arrival::Quit = inbox.next(Some(until)) {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        if !terminal::is_in_foreground() {
            inbox.stop_job()?;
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
