//! How quick and how light the release binary is, on a pty and through a pipe.
//!
//! `cargo bench --bench speed -- [start] [idle] [keys] [clock] [script] [tests] [bot]`

#[path = "../tests/arcade/common/mod.rs"]
mod common;

#[path = "common/meter.rs"]
mod meter;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{Arcade, DOWN, ENTER, LEFT, Pty, RIGHT, Run, UP, eventually};
use meter::{own_memory, peak_memory, percentile, timed};

const PARTS: [(&str, fn()); 7] = [
    ("start", start),
    ("idle", idle),
    ("keys", keys),
    ("clock", clock),
    ("script", script),
    ("tests", tests),
    ("bot", bot),
];

/// The menu of Debian's `nbsdgames`, a collection of games in C.
const RIVAL: &str = "/usr/games/nbnbsdgames";

/// A frame that hasn't begun by then isn't coming: the key changed nothing.
const NO_FRAME: Duration = Duration::from_millis(100);
/// A frame is written all at once, so this much silence ends it.
const END_OF_FRAME: Duration = Duration::from_millis(10);

/// How to play a game without looking.
struct Routine {
    arguments: &'static str,
    opening: &'static str,
    /// Keys that change the picture but not the game.
    browsing: &'static [&'static str],
    /// Keys that make a move, taken in turn.
    moving: &'static [&'static str],
}

const ARROWS: Routine =
    Routine { arguments: "", opening: "", browsing: &[UP, DOWN, LEFT, RIGHT], moving: &[ENTER] };

const ROUTINES: [Routine; 8] = [
    Routine { arguments: "slapjack --timed off", browsing: &["p"], moving: &["c"], ..ARROWS },
    Routine { arguments: "jacques", browsing: &["x", " ", "d", "o", "r"], ..ARROWS },
    Routine { arguments: "pegs", opening: ":d2-d4\r", moving: &["u", "r"], ..ARROWS },
    Routine { arguments: "sabre --level easy", opening: ":auto\r", ..ARROWS },
    Routine { arguments: "ur --players human,human", browsing: &["p"], ..ARROWS },
    Routine { arguments: "enuk --players human", ..ARROWS },
    Routine { arguments: "freecell", moving: &[ENTER, "u"], ..ARROWS },
    Routine { arguments: "hearts --players human,human,human,human", ..ARROWS },
];

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part();
        }
    }
}

/// When the last byte of the next frame arrives.
fn frame(pty: &mut Pty) -> Option<Instant> {
    pty.read(NO_FRAME).then_some(())?;
    while pty.read(END_OF_FRAME) {}
    Some(pty.heard)
}

/// The two programs take turns, so that both meet the machine in the same mood.
fn start() {
    let arcade = Arcade::new();
    let mut rival = Command::new(RIVAL);
    rival.current_dir(arcade.path(""));
    let has_rival = Path::new(RIVAL).exists();
    let (mut ours, mut theirs, mut memory) = (Vec::new(), Vec::new(), 0.0_f64);
    for _ in 0..301 {
        let (time, pty) = first_frame(&arcade.command(""), "INSERT TOKENS");
        ours.push(time);
        memory = memory.max(own_memory(pty.child.id()));
        drop(pty);
        theirs.extend(has_rival.then(|| first_frame(&rival, "Enter a name").0));
    }
    let [ours, theirs] = [ours, theirs].map(|times| percentile(&times, 0.5));
    println!("first frame: median {ours:.2} ms");
    if has_rival {
        println!("{RIVAL}: median {theirs:.2} ms, so ours takes {:.2} of that", ours / theirs);
    }
    println!("private memory at the menu: at most {memory:.2} MB");
}

/// The time from before a program starts to the last byte of the frame that shows this text.
fn first_frame(command: &Command, text: &str) -> (Duration, Pty) {
    let started = Instant::now();
    let mut pty = Pty::start(command, 80, 24);
    pty.wait_for(text);
    (pty.heard - started, pty)
}

/// Every game, waiting for its player. Nothing moves by itself, so each frame answers a key.
fn open_all(arcade: &Arcade, columns: u16, rows: u16) -> [Pty; 8] {
    arcade.write("config/settings.toml", "sound = false\nanimation = false");
    ROUTINES.map(|routine| {
        let command = arcade.command(&format!("{} --seed 1", routine.arguments));
        let mut pty = Pty::start(&command, columns, rows);
        pty.wait_for("Esc ");
        pty.send(routine.opening);
        while pty.read(Duration::from_secs(1)) {}
        pty
    })
}

fn idle() {
    let arcade = Arcade::new();
    let mut menu = arcade.open("");
    menu.wait_for("INSERT TOKENS");
    let mut all: Vec<Pty> = open_all(&arcade, 80, 24).into_iter().chain([menu]).collect();
    let mut count = || {
        all.iter_mut().for_each(|pty| _ = pty.read(Duration::ZERO));
        let bytes: usize = all.iter().map(|pty| pty.bytes.len()).sum();
        (all.iter().map(Pty::wake_ups).sum::<u64>(), bytes)
    };
    let before = count();
    std::thread::sleep(Duration::from_secs(10));
    let after = count();
    let (wake_ups, bytes) = (after.0 - before.0, after.1 - before.1);
    println!("the menu and every game, still for 10 s: {wake_ups} wake-ups, {bytes} bytes");
}

fn keys() {
    keys_in(80, 24);
    keys_in(200, 60);
}

/// The games take turns, which gives each time to finish showing its last move.
fn keys_in(columns: u16, rows: u16) {
    const ROUNDS: usize = 45;
    const BROWSING: usize = 12;
    let arcade = Arcade::new();
    let mut games = open_all(&arcade, columns, rows).map(|pty| (pty, Vec::new()));
    for round in 0..ROUNDS {
        for (routine, (pty, times)) in ROUTINES.iter().zip(&mut games) {
            while pty.read(Duration::from_millis(250)) {}
            let wander = |step: usize| {
                let scrambled = (round * BROWSING + step).wrapping_mul(0x9e37_79b9) >> 20;
                routine.browsing[scrambled % routine.browsing.len()]
            };
            for key in
                (0..BROWSING).map(wander).chain([routine.moving[round % routine.moving.len()]])
            {
                let pressed = Instant::now();
                pty.send(key);
                times.extend(frame(pty).map(|shown| shown - pressed));
            }
        }
    }
    for (routine, (_, times)) in ROUTINES.iter().zip(&games) {
        let game = routine.arguments.split(' ').next().unwrap_or_default();
        let [median, slow] = [0.5, 0.99].map(|share| percentile(times, share));
        let keys = times.len();
        println!(
            "{columns}x{rows}, {game}: median {median:.2} ms, 99th percentile {slow:.2} ms ({keys} keys)"
        );
    }
}

/// Slaps a known time after the card has arrived, and compares the time that the game recorded.
fn clock() {
    let error = |run: u64| {
        let arcade = Arcade::new();
        // This deal opens with a Jack that the computer is slow to see.
        let mut pty = arcade.open("slapjack --level easy --seed 29");
        pty.wait_for("1 in the pile");
        std::thread::sleep(Duration::from_millis(200 + 13 * run));
        let waited = pty.heard.elapsed();
        pty.send(ENTER);
        let screen = pty.wait_for("ms and take");
        let told = screen.split("Jack of Clubs in ").nth(1)?.split(' ').next()?.parse().ok()?;
        Some(waited.abs_diff(Duration::from_millis(told)))
    };
    let errors: Vec<Duration> = (0..20).filter_map(error).collect();
    let (worst, slaps) = (percentile(&errors, 1.0), errors.len());
    println!("Slapjack's clock: at most {worst:.2} ms out, in {slaps} slaps");
}

/// Half the tests walk through each shipped story.
fn tests() {
    let arcade = Arcade::new();
    for story in ["magic-jacques", "low-water"] {
        let walkthrough = arcade.run(&format!("story walkthrough {story}"), "").out;
        let test = format!("#run jacques --story {story}\n{walkthrough}#expect won\n");
        (0..500).for_each(|number| arcade.write(&format!("tests/{story}-{number}.in"), &test));
    }
    time_five_runs(&arcade, "test tests");
}

fn bot() {
    let (arcade, manual) = (Arcade::new(), include_str!("../docs/scripting.md"));
    let first_bot = manual.split("```").find_map(|block| block.strip_prefix("python"));
    arcade.write("bot.py", first_bot.unwrap_or_default());
    let players = "--players 'exec:python3 bot.py,hard'";
    time_five_runs(&arcade, &format!("match ur --pieces 2 {players} --games 1000 --seed 1"));
}

fn time_five_runs(arcade: &Arcade, arguments: &str) {
    let run = |_| timed(|| Run::of(arcade.shell(&format!("$ARCADE {arguments}")), "").out);
    let (outputs, times): (Vec<String>, Vec<Duration>) = (0..5).map(run).unzip();
    println!("arcade {arguments}: {times:.2?}\n{}", outputs[0]);
}

fn script() {
    let scripts = [
        ("slapjack", "pass\n".repeat(19) + "restart\n"),
        ("jacques", "x poster\nlook\nshake his hand\nxyzzy plugh\n".to_owned()),
        ("pegs", "d2-d4\nlook\nundo\nnonsense\n".to_owned()),
    ];
    for (game, lines) in scripts {
        for total in [100_000, 1_000_000] {
            let script = lines.repeat(total / lines.lines().count());
            match run_script(game, &script) {
                Ok((time, memory)) => println!("{game}, {total} lines: {time:.2?}, {memory:.0} MB"),
                Err(error) => println!("{game}, {total} lines: {error}"),
            }
        }
    }
}

/// The script ends by writing a file, so that the memory can be read before the process ends.
fn run_script(game: &str, script: &str) -> std::io::Result<(Duration, f64)> {
    let (arcade, started) = (Arcade::new(), Instant::now());
    let mut command = arcade.command(&format!("{game} --seed 1"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let mut input = child.stdin.take().ok_or(std::io::ErrorKind::BrokenPipe)?;
    writeln!(input, "{script}restart\nsave done.toml")?;
    eventually("the end of the script", || arcade.path("done.toml").exists().then_some(()));
    let measured = (started.elapsed(), peak_memory(child.id()));
    drop(input);
    child.wait().map(|_| measured)
}
