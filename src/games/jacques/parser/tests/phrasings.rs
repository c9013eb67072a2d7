//! The model-written phrasings in `tests/fixtures/phrasings`. A row has a story, the moves that
//! reach a situation, a line, and what was meant: a move, a `look`, or an `answer` with no move.

use std::fs;

use super::super::reading::Understood;
use super::*;
use crate::games::jacques::language::Command;

/// Lines that don't do what their writer meant, on purpose. They must make no move at all.
const HELD_BACK: &[(&str, &str)] = &[
    // Which card to use is the puzzle, so the story asks.
    ("dig", "coffin.dig"),
    ("pay usher", "pit.pay"),
    ("feed rabbit", "loft.clover"),
    ("show him a heart", "pit.heart"),
    // These would be fatal, and the story warns or asks first.
    ("exit", "dressing-room.barge"),
    ("give jack", "pit.heart"),
    ("take odile's place", "workshop.grab"),
    ("climb into the box myself", "workshop.grab"),
    ("go down the steps", "yard.swim"),
    ("take odile's place in the box", "workshop.grab"),
    ("s", "yard.swim"),
    ("south", "yard.swim"),
    // These come near a move, which is offered.
    ("keep the king for later", "answer"),
    ("give king to gull", "answer"),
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
    let is_right = |understood: Understood| match HELD_BACK.contains(&(line, meant)) {
        true => !matches!(understood.meaning, Meaning::Choose(_) | Meaning::Several(_)),
        false => does_as_meant(&understood, meant, &player.story),
    };
    (!Listener::default().understand(&here, line).is_ok_and(is_right)).then_some(row)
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
