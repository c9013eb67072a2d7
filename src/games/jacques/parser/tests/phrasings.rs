//! The model-written lines in `tests/fixtures/phrasings`. A row has a story, the lines that reach a
//! position (with `;` between them), a line, and what was meant by it:
//!
//! | Meant | The line counts if |
//! |---|---|
//! | ids of choices | it makes those moves and no others |
//! | `= LINES` | it does and says the same as those lines |
//! | `look` | it makes no move, and describes or answers |
//! | `answer` | it makes no move, and is neither refused nor met with a question |
//! | `question` | it makes no move, and asks what was meant |
//! | `unknown` | it makes no move, and is refused |
//! | `!` and any of those | it doesn't do that yet, and does no harm. Once it does, the `!` must go |
//!
//! A move that can't be taken back counts if it is offered, and is counted apart. `PHRASINGS=FILE cargo test --lib measure --
//! --ignored --nocapture` measures a new set.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::player::{Player, jacques, low_water};
use crate::engine::Refusal;
use crate::games::jacques::parser::listener::Question;
use crate::games::jacques::parser::{Heard, Listener};
use crate::games::jacques::story::{Choice, Id, Story};

struct Row<'a> {
    story: &'a Arc<Story>,
    route: &'a str,
    line: &'a str,
    meant: &'a str,
    is_known_miss: bool,
}

struct Verdict {
    is_as_meant: bool,
    /// It asked "Do you mean", about the next move that was meant.
    is_offered: bool,
    /// It made a move that wasn't meant, and that loses something or can't be retraced.
    is_harmful: bool,
    told: String,
}

fn moves(steps: &[Result<Heard, Refusal>]) -> Vec<Id<Choice>> {
    steps.iter().flatten().flat_map(|heard| heard.choices.clone()).collect()
}

impl<'a> Row<'a> {
    fn all(set: &'a str, stories: &'a [Arc<Story>]) -> impl Iterator<Item = Self> {
        set.lines().skip(1).map(|row| {
            let [story, route, line, meant] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("not four columns: {row}")
            };
            let story = stories.iter().find(|one| one.source.name() == story).expect(row);
            let (is_known_miss, meant) = (meant.starts_with('!'), meant.trim_start_matches('!'));
            Self { story, route, line, meant, is_known_miss }
        })
    }

    fn player(&self) -> Player {
        let mut player = Player::new(self.story.clone());
        self.route
            .split(';')
            .filter(|line| !line.is_empty())
            .for_each(|line| drop(player.enter(line.trim())));
        // A route of ids is only a position, with nothing said on the way.
        if self.route.split(';').all(|line| self.story.ids.choices.contains_key(line)) {
            player.listener = Listener::default();
        }
        player
    }

    /// The same words in the same scene are a repeat.
    fn key(&self) -> (String, String) {
        (self.story.scenes[self.player().at.scene].page.id.clone(), self.line.to_lowercase())
    }

    /// The moves that were meant, and what was meant to be said.
    fn expected(&self) -> (Vec<Id<Choice>>, Option<Vec<String>>) {
        let Some(lines) = self.meant.strip_prefix('=') else {
            let ids = self.meant.split(' ').filter(|id| id.contains('.'));
            return (ids.map(|id| *self.story.ids.choices.get(id).expect(id)).collect(), None);
        };
        let mut player = self.player();
        let steps: Vec<_> = lines.split(';').flat_map(|line| player.enter(line.trim())).collect();
        (moves(&steps), Some(steps.iter().map(|heard| player.told(heard)).collect()))
    }

    fn verdict(&self) -> Verdict {
        let (mut player, (meant, words)) = (self.player(), self.expected());
        let start = player.at.clone();
        let steps = player.enter(self.line);
        let told: Vec<_> = steps.iter().map(|heard| player.told(heard)).collect();
        let (moves, is_refused) = (moves(&steps), steps.iter().any(Result::is_err));
        let question =
            player.listener.question.filter(|asked| !matches!(asked, Question::Reply(_)));
        let is_offered =
            matches!(question, Some(Question::Offer(id)) if meant.get(moves.len()) == Some(&id));
        let is_said = |words: &String| told.iter().any(|told| told.ends_with(words));
        let is_as_meant = match (self.meant, question) {
            // A move that can't be taken back is asked about unless every word is accounted for.
            (_, Some(Question::Offer(_))) if !meant.is_empty() => {
                is_offered && meant.starts_with(&moves)
            }
            ("question", question) => moves.is_empty() && question.is_some(),
            ("unknown", _) => moves.is_empty() && is_refused,
            (_, question) => {
                let is_told = words.iter().flatten().all(|words| {
                    is_said(words) || !meant.is_empty() && words.starts_with(char::is_lowercase)
                });
                moves == meant && is_told && !is_refused && (question.is_none() || words.is_some())
            }
        };
        let (mut at, mut is_harmful) = (start, false);
        for &id in &moves {
            is_harmful |= !meant.contains(&id) && !self.story.is_harmless(&at, id);
            at = self.story.follow(&at, id).0;
        }
        Verdict { is_as_meant, is_offered, is_harmful, told: told.join(" / ") }
    }
}

fn stories() -> [Arc<Story>; 3] {
    [jacques().story, low_water().story, Player::of("last-resort").story]
}

fn sets() -> Vec<(PathBuf, String)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/phrasings");
    let paths = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_phrasing_does_what_was_meant_or_is_a_harmless_known_miss() {
    let (stories, sets, mut misses) = (stories(), sets(), Vec::new());
    for row in sets.iter().flat_map(|(_, set)| Row::all(set, &stories)) {
        let Verdict { is_as_meant, is_harmful, told, .. } = row.verdict();
        let is_right = is_as_meant != row.is_known_miss && !is_harmful;
        misses.extend((!is_right).then(|| {
            format!(
                "{}\t{}\t{}{}\t{told}",
                row.route,
                row.line,
                if row.is_known_miss { "!" } else { "" },
                row.meant
            )
        }));
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn no_row_repeats_another() {
    let (stories, sets, mut seen) = (stories(), sets(), HashSet::new());
    for row in sets.iter().flat_map(|(_, set)| Row::all(set, &stories)) {
        let key = (row.key(), row.meant, row.player().at);
        assert!(seen.insert(key), "{}", row.line);
    }
}

/// Prints every miss and the rate, over the lines that no other set has in the same scene.
#[test]
#[ignore = "it measures the set that PHRASINGS names"]
fn measure() {
    let path = std::env::var("PHRASINGS").unwrap();
    let (stories, sets, new) = (stories(), sets(), fs::read_to_string(&path).unwrap());
    let others =
        sets.iter().filter(|(other, _)| *other != Path::new(&path).canonicalize().unwrap());
    let mut seen: HashSet<_> =
        others.flat_map(|(_, set)| Row::all(set, &stories)).map(|row| row.key()).collect();
    let (rows, repeats): (Vec<_>, Vec<_>) =
        Row::all(&new, &stories).partition(|row| seen.insert(row.key()));
    let (mut right, mut offered, mut harmful) = (0, 0, 0);
    for row in &rows {
        let Verdict { is_as_meant, is_offered, is_harmful, told } = row.verdict();
        (right, harmful) = (right + usize::from(is_as_meant), harmful + usize::from(is_harmful));
        offered += usize::from(is_offered);
        let mark = if is_harmful {
            "HARM"
        } else if is_offered {
            "asked"
        } else if is_as_meant {
            "ok"
        } else {
            "MISS"
        };
        println!("{mark}\t{}\t{}\t{}\t{told}", row.key().0, row.line, row.meant);
    }
    let (all, rate) = (rows.len(), 100.0 * right as f64 / rows.len() as f64);
    println!("{right} of {all} new lines did what was meant ({rate:.1}%), {offered} after asking.");
    println!("{harmful} made a wrong irreversible move. {} repeats were left out.", repeats.len());
}
