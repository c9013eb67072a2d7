//! The result of every game, one line of JSON each. The file only grows, so adding a game takes no
//! longer when there are ten thousand. A later line about a game replaces an earlier one.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Home, Notices, quota, unwritable, wait_for_turn};
use crate::engine::grammar::count;
use crate::engine::{Aid, Failure, files};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PastGame {
    /// The name of its file among the replays, which may have been dropped since.
    pub record: String,
    pub game: String,
    /// As `2026-12-25 18:30`.
    pub date: String,
    /// In a game for one, its board or story.
    pub opponent: String,
    pub result: Fate,
    /// In the game's own points.
    pub score: Option<i64>,
    pub accuracy: Option<f32>,
    pub reaction_ms: Option<u32>,
    /// After the game, if it was rated.
    pub rating: Option<i32>,
    pub rating_change: Option<i32>,
    pub aids: BTreeSet<Aid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Won,
    Lost,
    Tied,
    /// It was given up for another, by a restart or a restore.
    Unfinished,
    /// Nobody here played in it, or a solver did.
    Watched,
}

impl Fate {
    pub const fn word(self) -> &'static str {
        ["won", "lost", "tied", "unfinished", "watched"][self as usize]
    }
}

#[derive(Serialize, Deserialize)]
struct Line<T> {
    format: u32,
    #[serde(flatten)]
    game: T,
}

pub fn path(home: &Home) -> PathBuf {
    home.data.join("history.jsonl")
}

/// The oldest first. A line that can't be read stays in the file.
pub fn read(home: &Home, notices: &Notices) -> Vec<PastGame> {
    let (path, mut games, mut unread) = (path(home), Vec::new(), 0);
    let bytes = fs::read(&path).unwrap_or_else(|error| {
        if error.kind() != io::ErrorKind::NotFound {
            notices.add(files::unusable(&path, files::cause(&error)).to_string());
        }
        Vec::new()
    });
    let mut places = HashMap::new();
    for line in String::from_utf8_lossy(&bytes).lines().filter(|line| !line.trim().is_empty()) {
        let Ok(Line::<PastGame> { format: FORMAT, game }) = serde_json::from_str(line) else {
            unread += 1;
            continue;
        };
        match *places.entry(game.record.clone()).or_insert(games.len()) {
            place if place == games.len() => games.push(game),
            place => games[place] = game,
        }
    }
    if unread > 0 {
        notices.add(format!(
            "{}: {} can't be read, and will be left alone.",
            path.display(),
            count(unread, "line")
        ));
    }
    games
}

pub fn add(home: &Home, games: &[PastGame]) -> Result<(), Failure> {
    let path = path(home);
    let _turn = wait_for_turn(&path)?;
    let append = || {
        quota::check_growth()?;
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        // A crash may have cut the last line short, and that mustn't spoil this one.
        let (mut text, mut last) = (Vec::new(), [b'\n']);
        file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
        text.extend((last != [b'\n']).then_some(b'\n'));
        for game in games {
            serde_json::to_writer(&mut text, &Line { format: FORMAT, game })?;
            text.push(b'\n');
        }
        file.write_all(&text).and_then(|()| file.sync_data())
    };
    append().map_err(|error| unwritable(&path, &error))
}

#[test]
fn a_stored_history_opens_and_a_torn_line_spoils_no_other() {
    let (folder, notices) = (tempfile::tempdir().unwrap(), Notices::default());
    let home = Home::with_data(folder.path().into());
    fs::write(
        path(&home),
        concat!(include_str!("../../tests/fixtures/history.jsonl"), "{\"format\":1,\"rec"),
    )
    .unwrap();
    let stored = read(&home, &notices);
    assert_eq!((stored.len(), stored[0].accuracy, stored[1].result), (2, Some(0.875), Fate::Lost));
    add(&home, &[PastGame { record: "new.toml".into(), ..stored[0].clone() }]).unwrap();
    assert_eq!(read(&home, &notices).len(), 3);
}
