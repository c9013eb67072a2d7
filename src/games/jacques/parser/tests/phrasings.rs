//! The model-written phrasings in `tests/fixtures/phrasings`. A row has a story, the moves that
//! reach a situation, a line, and what was meant: a move, a `look`, or an `answer` with no move.

use std::fs;

use super::super::reading::Understood;
use super::*;
use crate::games::jacques::language::Command;

/// Lines that get an answer in place of the move that their writer meant, on purpose.
const ANSWERED_INSTEAD: &[&str] = &[
    // Which card to use is the puzzle, so the story asks.
    "dig",
    "pay usher",
    "feed rabbit",
];

fn does_as_meant(understood: &Understood, meant: &str, story: &Story) -> bool {
    let is_meant = |choice: &Id<Choice>| story.choices[*choice].id == meant;
    let is_still = ["look", "answer"].contains(&meant);
    match &understood.meaning {
        Meaning::Choose(choice) => is_meant(choice),
        Meaning::Several(choices) => choices.first().is_some_and(is_meant),
        Meaning::Offer(choice) => is_meant(choice) && understood.mended.is_some(),
        Meaning::Examine(_) | Meaning::Reply(_) => is_still,
        Meaning::Command(command) => is_still && *command != Command::Undo,
        Meaning::Stock(_) | Meaning::Refrain => meant == "answer",
        Meaning::Which(_) | Meaning::Unfinished(_) | Meaning::Unknown => false,
    }
}

/// The row, if its line doesn't do what was meant.
fn miss<'a>(row: &'a str, players: &mut [Player]) -> Option<&'a str> {
    let [story, route, line, meant] = row.split('\t').collect::<Vec<_>>()[..] else {
        return Some(row);
    };
    let player = players.iter_mut().find(|player| player.story.source.name() == story).unwrap();
    (player.at, player.came_from) = (player.story.start(), None);
    for id in route.split(';').filter(|id| !id.is_empty()) {
        player.make(player.story.choices.find(|choice| choice.id == id).expect(id));
    }
    let here = Situation::new(&player.story, &player.at, player.came_from);
    let meant = if ANSWERED_INSTEAD.contains(&line) { "answer" } else { meant };
    let understood = Listener::default().understand(&here, line);
    (!understood.is_ok_and(|it| does_as_meant(&it, meant, &player.story))).then_some(row)
}

#[test]
fn every_phrasing_does_what_was_meant() {
    let mut players = [Player::of("magic-jacques"), Player::of("low-water")];
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/phrasings");
    for file in fs::read_dir(folder).unwrap() {
        let set = fs::read_to_string(file.unwrap().path()).unwrap();
        let misses: Vec<_> =
            set.lines().skip(1).filter_map(|row| miss(row, &mut players)).collect();
        assert!(misses.is_empty(), "{}", misses.join("\n"));
    }
}
