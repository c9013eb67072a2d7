//! Plays cues through whichever player the machine has, on a thread that no frame waits for.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::{env, thread};

use super::{Cue, wav};

const PLAYERS: [&str; 3] = ["pw-play", "paplay", "aplay"];

/// Takes cues to be played.
#[derive(Default)]
pub struct Speaker {
    /// Started by the first cue, so that a silent visit has no thread.
    queue: Option<Sender<Vec<Cue>>>,
}

impl Speaker {
    pub fn play(&mut self, cues: Vec<Cue>) {
        if !cues.is_empty() {
            self.queue.get_or_insert_with(start).send(cues).ok();
        }
    }
}

fn start() -> Sender<Vec<Cue>> {
    let (queue, waiting) = mpsc::channel::<Vec<Cue>>();
    thread::spawn(move || {
        let player = find_player();
        while let Ok(oldest) = waiting.recv() {
            // A late sound is worse than none.
            let cues = waiting.try_iter().last().unwrap_or(oldest);
            // Nor is a failed one worth interrupting a game for.
            player.as_deref().map_or_else(ring_bell, |player| play_with(player, &cues)).ok();
        }
    });
    queue
}

fn find_player() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let places = |player| env::split_paths(&path).map(move |folder| folder.join(player));
    PLAYERS.into_iter().flat_map(places).find(|place| place.is_file())
}

fn play_with(player: &Path, cues: &[Cue]) -> io::Result<()> {
    // The file has no name, so nothing is left behind if the arcade ends in mid-note.
    let mut file = tempfile::tempfile()?;
    file.write_all(&wav(cues))?;
    let mut command = Command::new(player);
    command.arg("/dev/stdin").stdin(file).stdout(Stdio::null()).stderr(Stdio::null());
    command.status().map(drop)
}

fn ring_bell() -> io::Result<()> {
    let mut terminal = io::stdout().lock();
    terminal.write_all(b"\x07")?;
    terminal.flush()
}
