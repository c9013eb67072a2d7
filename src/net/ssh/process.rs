//! A visitor's own arcade, on a pty or on pipes.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{self, OptionalActions, SpecialCodeIndex, Winsize};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::process::{Child, Command};

use super::modes;
use super::requests::{Call, Window};
use super::ticket::{self, Ticket};

/// This very program, even once an upgrade has replaced its file.
const PROGRAM: &str = "/proc/self/exe";

pub type Reader = Box<dyn AsyncRead + Unpin>;
pub type Writer = Box<dyn AsyncWrite + Unpin>;

pub struct Process {
    pub child: Child,
    pub input: Writer,
    pub output: Reader,
    pub errors: Reader,
    pub terminal: Option<Terminal>,
}

/// The server's side of a pty.
pub struct Terminal(OwnedFd);

impl Process {
    pub fn start(call: &Call, words: &[String], ticket: &Ticket, home: &Path) -> io::Result<Self> {
        let mut command = Command::new(PROGRAM);
        command.arg0("arcade").args(words).current_dir(home).kill_on_drop(true).env_clear();
        // Many clients send no locale, and nearly all of their terminals show UTF-8.
        command.env("LANG", "C.UTF-8").envs(&call.variables);
        command.envs(std::env::var_os("TZ").map(|zone| ("TZ", zone)));
        command.env(ticket::VARIABLE, serde_json::to_string(ticket)?);
        match call.window {
            Some(window) => Self::on_a_pty(command, window, &call.modes),
            None => Self::on_pipes(command),
        }
    }

    /// The child makes the pty its own, as doing that for it would mean forking the whole server.
    fn on_a_pty(
        mut command: Command,
        window: Window,
        wanted: &[(russh::Pty, u32)],
    ) -> io::Result<Self> {
        let (pty, side) = pty_process::open().map_err(io::Error::other)?;
        let terminal = Terminal(pty.as_fd().try_clone_to_owned()?);
        terminal.resize(window);
        let mut settings = termios::tcgetattr(&side)?;
        modes::apply(wanted, &mut settings);
        termios::tcsetattr(&side, OptionalActions::Now, &settings)?;
        let stream = || side.as_fd().try_clone_to_owned();
        let child = command.stdin(stream()?).stdout(stream()?).stderr(stream()?).spawn()?;
        let (output, input) = pty.into_split();
        let (input, output, errors) = (Box::new(input), Box::new(output), Box::new(&[][..]));
        Ok(Self { child, input, output, errors, terminal: Some(terminal) })
    }

    fn on_pipes(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let missing = || io::Error::from(io::ErrorKind::BrokenPipe);
        Ok(Self {
            input: Box::new(child.stdin.take().ok_or_else(missing)?),
            output: Box::new(child.stdout.take().ok_or_else(missing)?),
            errors: Box::new(child.stderr.take().ok_or_else(missing)?),
            terminal: None,
            child,
        })
    }
}

impl Terminal {
    pub fn resize(&self, Window { columns, rows }: Window) {
        let size = Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&self.0, size).ok();
    }

    /// The key that ends the input, while the terminal gathers lines and has such a key.
    pub fn end_of_input(&self) -> Option<u8> {
        let key = termios::tcgetattr(&self.0).ok()?.special_codes[SpecialCodeIndex::VEOF];
        (key != 0 && !self.is_taken_over()).then_some(key)
    }

    /// Whether the arcade has the whole screen, or had when it ended.
    pub fn is_taken_over(&self) -> bool {
        let modes = termios::tcgetattr(&self.0);
        modes.is_ok_and(|modes| !modes.local_modes.contains(termios::LocalModes::ICANON))
    }
}

/// Has the arcade save its game and give the terminal back.
pub fn ask_to_end(child: &Child) {
    if let Some(pid) = child.id().and_then(|id| Pid::from_raw(id as i32)) {
        kill_process(pid, Signal::TERM).ok();
    }
}
