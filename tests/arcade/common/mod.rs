//! Runs the real binary for tests: through pipes, as a JSON conversation, or on a pty.

// Each test program uses its own part of this, and a failed step should fail its test.
#![allow(dead_code, unused_imports, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod conversation;
pub mod network;
mod pty;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub use conversation::Conversation;
pub use pty::{DOWN, ENTER, ESC, LEFT, Pty, RIGHT, UP};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_arcade");

/// Only a hang takes this long. No test depends on how quick the machine is.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// An arcade with a home of its own, which is also the folder that it runs in.
pub struct Arcade {
    home: TempDir,
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Arcade {
    pub fn new() -> Self {
        Self { home: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The files in a folder of the home, without hidden ones.
    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        shown.map(|entry| entry.path()).collect()
    }

    /// Arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        command.env("ARCADE_HOME", self.path("")).env_remove("NO_COLOR");
        command
    }

    /// A line for `sh`, in which `$ARCADE` is the program.
    pub fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.path("")).env("ARCADE", BINARY);
        command.env("ARCADE_HOME", self.path("")).env_remove("NO_COLOR").env_remove("ENV");
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(arguments), input)
    }

    pub fn converse(&self, arguments: &str) -> Conversation {
        Conversation::start(self.command(arguments))
    }

    /// On a pty of 80 by 24.
    pub fn open(&self, arguments: &str) -> Pty {
        Pty::start(&self.command(arguments), 80, 24)
    }
}

impl Run {
    pub fn of(command: Command, input: impl AsRef<[u8]>) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(input.as_ref()).timeout(PATIENCE).output().unwrap();
        Self {
            status: output.status.code().expect("it was killed"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Each line of the output, as JSON.
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn last_object(&self) -> Value {
        self.objects().pop().unwrap_or_else(|| panic!("no output: {}", self.err))
    }
}

/// Waits for something that another process is about to do.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = std::time::Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The processes that this one has started and not yet seen end.
pub fn children(process: u32) -> Vec<u32> {
    let child = |entry: std::fs::DirEntry| {
        let status = std::fs::read_to_string(entry.path().join("status")).ok()?;
        status
            .contains(&format!("\nPPid:\t{process}\n"))
            .then(|| entry.file_name().to_str()?.parse().ok())?
    };
    std::fs::read_dir("/proc").unwrap().flatten().filter_map(child).collect()
}

pub fn signal(process: u32, signal: rustix::process::Signal) {
    let process = rustix::process::Pid::from_raw(process as i32).unwrap();
    rustix::process::kill_process(process, signal).unwrap();
}
