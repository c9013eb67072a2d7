//! A game as a test, for `--script`.

use std::path::{Component, Path, PathBuf};

use serde_json::{Map, Value};

use super::{ActiveGame, Answer};
use crate::engine::{Entry, Failure, Record, files, text};
use crate::playable::{Setting, Values};

const RUN: &str = "#run ";
/// A longer field of the view would be no use to a reader.
const WIDEST_EXPECTATION: usize = 100;

/// The lines of a game as they were typed, for as long as a pipe would make the same game of them.
/// It wouldn't of a resumed game, a race against a real clock, a line out of turn or slow work
/// that may be cut short. The script then has the record's moves instead.
pub struct TypedLines {
    lines: Option<Vec<String>>,
    /// The latest line was left out, and so is its answer.
    is_aside: bool,
}

impl TypedLines {
    pub fn new(is_wanted: bool) -> Self {
        Self { lines: is_wanted.then(Vec::new), is_aside: false }
    }
}

impl ActiveGame {
    /// Whether a pipe would be waiting for a line here, or would have the result.
    fn is_at_rest(&self) -> bool {
        let is_settled = !self.has_moves_queued() && !self.is_ahead && self.rest.is_none();
        is_settled && (self.may_move() || self.is_over())
    }

    fn is_in_step_with_pipe(&self) -> bool {
        self.presenter.audience().piped || !self.game.is_race
    }

    /// Notes a line that is about to be carried out.
    pub(super) fn note_typed(&mut self, line: &str) {
        if self.typed.lines.is_none() {
            return;
        }
        let is_faithful = self.is_at_rest()
            && !self.is_over()
            && self.is_in_step_with_pipe()
            && !line.contains('#');
        self.typed.is_aside = self.is_aside(line);
        match &mut self.typed.lines {
            _ if self.typed.is_aside => {}
            Some(lines) if is_faithful => lines.push(line.trim().to_owned()),
            typed => *typed = None,
        }
    }

    pub(super) fn note_answer(&mut self, answer: &Answer) {
        match (&mut self.typed.lines, answer) {
            (Some(_), _) if self.typed.is_aside => {}
            (Some(_), _) if self.presenter.pending_reply().is_some() => self.typed.lines = None,
            // A story's line may make moves, and then leave in words of its own.
            (
                Some(_),
                Answer::Restart
                | Answer::RestartWith(_)
                | Answer::Restore(_)
                | Answer::Menu
                | Answer::Wait
                | Answer::Quit,
            ) => {
                self.typed.lines = None;
            }
            // A test passes over a blank line that is refused.
            (Some(lines), Answer::Refuse(_)) => match lines.pop_if(|line| line.is_empty()) {
                Some(_) => {}
                None => lines.push("#expect refused".to_owned()),
            },
            _ => {}
        }
    }

    /// The text of a test at `path`. There is none in the middle of a turn, or on a network.
    pub fn script(&self, path: &Path) -> Option<String> {
        let record = self.driver().filter(|_| self.is_at_rest())?.record();
        let typed = self.typed.lines.clone().filter(|_| self.is_in_step_with_pipe());
        let mut lines = vec![format!("{RUN}{}", shell_words::join(self.command(record, path)))];
        lines.extend(typed.unwrap_or_else(|| self.recorded_lines(record)));
        lines.extend(self.expectations().into_iter().map(|it| format!("#expect {it}")));
        Some(lines.join("\n") + "\n")
    }

    fn command(&self, record: &Record, script: &Path) -> Vec<String> {
        let info = self.game.info;
        let flag = |setting: &Setting| {
            let (flag, value) = (format!("--{}", setting.name), record.setup.get(setting.name));
            match setting.values {
                _ if value.is_empty() || value == (setting.default)(&record.setup) => Vec::new(),
                Values::Switch if value == "on" => vec![flag],
                Values::Switch => vec![format!("{flag}={value}")],
                Values::Open { .. } => vec![flag, seen_from(script, value)],
                _ => vec![flag, value.to_owned()],
            }
        };
        let mut words = vec![info.id.to_owned()];
        words.extend(info.settings.iter().flat_map(flag));
        if record.players != info.seating.usual_players() {
            let players: Vec<String> = record.players.iter().map(ToString::to_string).collect();
            words.extend(["--players".to_owned(), players.join(",")]);
        }
        words.extend(["--seed".to_owned(), record.seed.to_string()]);
        words
    }

    fn recorded_lines(&self, record: &Record) -> Vec<String> {
        let people = &self.roster().local;
        let reordered = (people.len() > 1).then(|| self.in_pipe_order(record)).flatten();
        let entries = reordered.unwrap_or_else(|| record.moves().iter().collect());
        let mut lines = Vec::new();
        for made in 0..=entries.len() {
            let resigned = record.departures().filter(|it| it.after == made);
            lines.extend(resigned.map(|_| "resign".to_owned()));
            let is_own = |entry: &&&Entry| {
                let has_left =
                    record.left.iter().any(|it| it.seat == entry.seat && it.after <= made);
                people.contains(&entry.seat) && !has_left
            };
            lines.extend(entries.get(made).filter(is_own).map(|it| self.presenter.typed(&it.text)));
        }
        lines
    }

    /// People who race at one keyboard answer in any order, but a pipe asks them by seat.
    fn in_pipe_order<'a>(&self, record: &'a Record) -> Option<Vec<&'a Entry>> {
        let of_seat = |seat| record.moves().iter().filter(move |entry| entry.seat == seat);
        let mut unplayed: Vec<_> = self.roster().seats().map(of_seat).collect();
        let (mut referee, mut entries) =
            (self.driver()?.prepared().referee(record.cut_to(0)).ok()?, Vec::new());
        loop {
            let turn = referee.turn();
            let seat = turn.seats().iter().min_by_key(|seat| self.roster().local.contains(seat));
            let Some(entry) = seat.and_then(|seat| unplayed[seat.index()].next()) else {
                return Some(entries);
            };
            referee.play(entry).ok()?;
            entries.push(entry);
        }
    }

    /// Field by field, since a later release may add to the view and the result.
    fn expectations(&self) -> Vec<String> {
        let fields = |name: &'static str, json: &str| {
            let object: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
            let equation =
                move |(key, value)| Some(format!("{name}.{key} = {}", text::json(&value).ok()?));
            object.into_iter().filter_map(equation).filter(|it| it.len() <= WIDEST_EXPECTATION)
        };
        let view = text::json(self.presenter.view()).unwrap_or_default();
        let mut all: Vec<String> = fields("view", &view).collect();
        match (self.presenter.turn().outcome(), &self.roster().local[..]) {
            (Some(outcome), people) => {
                all.extend(fields("result", &text::json(outcome).unwrap_or_default()));
                if let [person] = people {
                    all.push(if outcome.winners.contains(person) { "won" } else { "lost" }.into());
                }
            }
            (None, _) => all.push("result = null".to_owned()),
        }
        all
    }
}

/// Refuses a file if writing a script there would destroy something else.
pub fn check_script_target(path: &Path) -> Result<(), Failure> {
    let is_ours = |text: String| text.trim().is_empty() || text.starts_with(RUN);
    if path.exists() && !(path.is_file() && files::read_text(path).is_ok_and(is_ours)) {
        return Err(files::unusable(path, "it exists and isn't a test, so it is left alone"));
    }
    Ok(())
}

/// A setting that names a file, as a path from the script's folder. Any other is left as it is.
fn seen_from(script: &Path, value: &str) -> String {
    let folder = std::path::absolute(script).and_then(|it| it.with_file_name("").canonicalize());
    let (Ok(file), Ok(folder)) = (Path::new(value).canonicalize(), folder) else {
        return value.to_owned();
    };
    if !file.is_file() {
        return value.to_owned();
    }
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(file.components().skip(shared)).collect();
    path.to_string_lossy().into_owned()
}
