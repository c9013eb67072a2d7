//! Plays cues through whichever player works here, on a thread that no frame waits for.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::{Cue, wav};

const PLAYERS: [&str; 3] = ["pw-play", "paplay", "aplay"];
/// A player that takes this much longer than its sound has hung, as one does with no sink.
const OVERRUN: Duration = Duration::from_secs(2);

/// Takes cues to be played.
pub struct Speaker {
    players: &'static [&'static str],
    /// Started by the first cue, so that a silent visit has no thread.
    queue: Option<Sender<Vec<Cue>>>,
    playing: Arc<Playing>,
}

/// The player that is running, where the speaker can end it.
#[derive(Default)]
struct Playing(Mutex<Option<Child>>);

impl Speaker {
    /// One that may start no program rings the terminal's bell.
    pub fn new(may_start_programs: bool) -> Self {
        let players = if may_start_programs { &PLAYERS[..] } else { &[] };
        Self { players, queue: None, playing: Arc::default() }
    }

    pub fn play(&mut self, cues: Vec<Cue>) {
        if !cues.is_empty() {
            let start = || start(self.players, Arc::clone(&self.playing));
            self.queue.get_or_insert_with(start).send(cues).ok();
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.playing.replace(None);
    }
}

fn start(players: &'static [&str], playing: Arc<Playing>) -> Sender<Vec<Cue>> {
    let (queue, waiting) = mpsc::channel::<Vec<Cue>>();
    thread::spawn(move || {
        let mut players = players.iter().copied().peekable();
        while let Ok(oldest) = waiting.recv() {
            // A late sound is worse than none.
            let cues = waiting.try_iter().last().unwrap_or(oldest);
            // A player that is missing, fails or hangs is passed over for the rest of the visit.
            let fails = |player: &&str| {
                Arc::strong_count(&playing) > 1 && playing.play(player, &cues).is_none()
            };
            while players.next_if(fails).is_some() {}
            if players.peek().is_none() {
                ring_bell().ok();
            }
        }
    });
    queue
}

impl Playing {
    /// `None` unless it played to the end.
    fn play(&self, player: &str, cues: &[Cue]) -> Option<()> {
        // The file has no name, so nothing is left behind if the arcade ends in mid-note.
        let mut file = tempfile::tempfile().ok()?;
        file.write_all(&wav(cues)).ok()?;
        let mut command = Command::new(player);
        command.arg("/dev/stdin").stdin(file).stdout(Stdio::null()).stderr(Stdio::null());
        self.replace(Some(command.spawn().ok()?));
        let millis = cues.iter().flat_map(|cue| cue.0).map(|note| u64::from(note.millis)).sum();
        let hung = Instant::now() + Duration::from_millis(millis) + OVERRUN;
        while Instant::now() < hung {
            thread::sleep(Duration::from_millis(10));
            if let Some(status) = self.0.lock().ok()?.as_mut()?.try_wait().ok()? {
                return status.success().then_some(());
            }
        }
        self.replace(None);
        None
    }

    fn replace(&self, next: Option<Child>) {
        if let Some(mut last) =
            self.0.lock().ok().and_then(|mut child| std::mem::replace(&mut *child, next))
        {
            last.kill().and_then(|()| last.wait()).ok();
        }
    }
}

fn ring_bell() -> io::Result<()> {
    let mut terminal = io::stdout().lock();
    terminal.write_all(b"\x07")?;
    terminal.flush()
}
