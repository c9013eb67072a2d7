//! A bot's process: a line in and a line out, against a deadline, and nothing left behind.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;

use super::entrant::CommandLine;
use crate::engine::text::{LINE_LIMIT, printable};
use crate::engine::typed::{before_comment, tidied};
use crate::engine::{Progress, Refusal, Splitter};

/// How often a wait looks whether its answer is still wanted.
const GLANCE: Duration = Duration::from_millis(50);
const STDERR_BYTES_KEPT: usize = 2048;
const STDERR_ROWS_KEPT: usize = 10;

/// Why there is no answer.
pub enum Trouble {
    Late,
    /// It has closed its input or its output, most likely by ending.
    Closed,
    /// It has written this line too, which nothing asked for.
    Unasked(String),
    NotALine(Refusal),
    Cancelled,
}

pub struct Process {
    child: Child,
    /// Gone once it has been closed, as is `errors` at its end.
    input: Option<ChildStdin>,
    output: ChildStdout,
    errors: Option<ChildStderr>,
    splitter: Splitter,
    lines: VecDeque<Result<String, Refusal>>,
    has_output_ended: bool,
    last_errors: Vec<u8>,
    guard: Guard,
}

/// A shell that leads the bot's process group, and kills the group when its input ends. The
/// kernel ends that input however the arcade goes, so this covers Ctrl-C, a panic and `kill -9`.
struct Guard(Child);

impl Guard {
    fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    fn kill_group(&self) {
        let group = rustix::process::Pid::from_child(&self.0);
        rustix::process::kill_process_group(group, rustix::process::Signal::KILL).ok();
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.kill_group();
        self.0.wait().ok();
    }
}

impl Process {
    pub fn start(command: &CommandLine) -> io::Result<Self> {
        let guard = Guard::start()?;
        let mut child = Command::new(&command.program)
            .args(&command.arguments)
            .process_group(guard.0.id() as i32)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        for pipe in [input.as_fd(), output.as_fd(), errors.as_fd()] {
            ioctl_fionbio(pipe, true)?;
        }
        Ok(Self {
            child,
            input: Some(input),
            output,
            errors: Some(errors),
            splitter: Splitter::new(LINE_LIMIT),
            lines: VecDeque::new(),
            has_output_ended: false,
            last_errors: Vec::new(),
            guard,
        })
    }

    pub fn send(&mut self, line: &str, due: Instant, progress: &Progress) -> Result<(), Trouble> {
        let line = format!("{line}\n");
        let mut rest = line.as_bytes();
        while !rest.is_empty() {
            match self.input.as_mut().ok_or(Trouble::Closed)?.write(rest) {
                Ok(count) => rest = &rest[count..],
                Err(error) if is_passing(&error) && Instant::now() >= due => {
                    return Err(Trouble::Late);
                }
                Err(error) if is_passing(&error) => self.wait(true, due, progress)?,
                Err(_) => return Err(Trouble::Closed),
            }
        }
        Ok(())
    }

    pub fn receive(&mut self, due: Instant, progress: &Progress) -> Result<String, Trouble> {
        while self.lines.is_empty() && !self.has_output_ended {
            // One more look comes after the deadline, in case it was the arcade that stood still.
            let is_last_look = Instant::now() >= due;
            self.wait(false, due, progress)?;
            if is_last_look && self.lines.is_empty() {
                return Err(Trouble::Late);
            }
        }
        self.lines.pop_front().ok_or(Trouble::Closed)?.map_err(Trouble::NotALine)
    }

    pub fn check_silence(&mut self) -> Result<(), Trouble> {
        match self.lines.pop_front() {
            None => Ok(()),
            Some(Ok(line)) => Err(Trouble::Unasked(line)),
            Some(Err(why)) => Err(Trouble::NotALine(why)),
        }
    }

    /// Sleeps until a pipe is ready, and reads what has come. No more output is read while a line
    /// is in hand, so a flood waits in its pipe.
    fn wait(&mut self, to_write: bool, due: Instant, progress: &Progress) -> Result<(), Trouble> {
        progress.check().map_err(|_| Trouble::Cancelled)?;
        let wants_output = self.lines.is_empty() && !self.has_output_ended;
        let pipes: [(Option<BorrowedFd>, _); 3] = [
            (self.input.as_ref().filter(|_| to_write).map(AsFd::as_fd), PollFlags::OUT),
            (wants_output.then(|| self.output.as_fd()), PollFlags::IN),
            (self.errors.as_ref().map(AsFd::as_fd), PollFlags::IN),
        ];
        let polled = |(pipe, flags): (Option<_>, _)| Some(PollFd::from_borrowed_fd(pipe?, flags));
        let mut pipes: Vec<_> = pipes.into_iter().filter_map(polled).collect();
        let time = Timespec::try_from(due.saturating_duration_since(Instant::now()).min(GLANCE));
        poll(&mut pipes, time.ok().as_ref()).ok();
        if wants_output {
            self.read_output();
        }
        self.read_errors();
        Ok(())
    }

    fn read_output(&mut self) {
        let mut chunk = [0; 1 << 13];
        match self.output.read(&mut chunk) {
            Err(error) if is_passing(&error) => {}
            Ok(0) | Err(_) => {
                self.has_output_ended = true;
                self.splitter.finish();
            }
            Ok(count) => self.splitter.feed(&chunk[..count]),
        }
        let lines = self.splitter.by_ref().filter_map(tidied);
        self.lines.extend(lines.map(|line| Ok(before_comment(&line?).to_owned())));
    }

    /// Says whether there may be more.
    fn read_errors(&mut self) -> bool {
        let mut chunk = [0; 1 << 13];
        match self.errors.as_mut().map_or(Ok(0), |errors| errors.read(&mut chunk)) {
            Err(error) if is_passing(&error) => {}
            Ok(0) | Err(_) => self.errors = None,
            Ok(count) => {
                self.last_errors.extend(&chunk[..count]);
                self.last_errors.drain(..self.last_errors.len().saturating_sub(STDERR_BYTES_KEPT));
                return true;
            }
        }
        false
    }

    /// Closes its input, and gives it this long to end by itself.
    pub fn let_end(&mut self, time: Duration) -> Option<ExitStatus> {
        self.input = None;
        let due = Instant::now() + time;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < due && self.read_errors() => {}
                Ok(None) if Instant::now() < due => thread::sleep(Duration::from_millis(1)),
                ended => return ended.ok().flatten(),
            }
        }
    }

    /// Kills it, and returns the last rows of its standard error.
    pub fn last_words(mut self) -> Vec<String> {
        const MOST_CHUNKS_IN_A_PIPE: usize = 128;
        self.guard.kill_group();
        (0..MOST_CHUNKS_IN_A_PIPE).all(|_| self.read_errors());
        let text = printable(&String::from_utf8_lossy(&self.last_errors));
        let rows: Vec<String> = text.trim_end().lines().map(String::from).collect();
        rows[rows.len().saturating_sub(STDERR_ROWS_KEPT)..].to_vec()
    }
}

impl Drop for Process {
    /// The guard sees to its children. The bot itself may have left the group.
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
