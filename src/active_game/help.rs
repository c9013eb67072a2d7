//! What there is to say about a game before it is played: its rules, commands and terms.

use std::time::Duration;

use crate::engine::Choices;
use crate::engine::grammar::count;
use crate::net::wire::Terms;
use crate::playable::{AnyGame, Command, Passage, Setting, glossary};

/// More moves than this are summed up, not listed.
const MOST_LISTED: usize = 100;

pub fn rules(game: &AnyGame) -> Vec<Passage> {
    let paragraphs =
        game.info.rules.split("\n\n").flat_map(|paragraph| ["".into(), paragraph.into()]);
    [Passage::Heading(game.info.name.to_owned())].into_iter().chain(paragraphs).collect()
}

/// What can be typed.
pub fn commands(commands: &[Command]) -> Vec<Passage> {
    let typed = commands.iter().filter(|command| !command.typed.is_empty());
    glossary(typed.map(|command| (command.typed.to_owned(), command.help.to_owned())).collect())
}

pub fn options(commands: &[Command], moves: &[String]) -> Vec<Passage> {
    let moves = match moves {
        [] => "You have no move just now.".to_owned(),
        [.., last] if moves.len() > MOST_LISTED => {
            format!("{} moves, such as: {}, and {last}.", moves.len(), moves[..12].join(", "))
        }
        _ => format!("Moves: {}.", moves.join(", ")),
    };
    let others = commands
        .iter()
        .filter(|command| !command.is_move && !command.typed.is_empty())
        .map(|command| command.typed);
    let others = format!("Also: {}.", others.collect::<Vec<_>>().join(", "));
    vec![moves.into(), others.into()]
}

/// The settings of a table on a server that aren't the usual ones, such as "pieces 3".
pub fn unusual_settings(game: &AnyGame, setup: &Choices) -> Vec<String> {
    let words = |setting: &Setting| {
        let value = setting.check(setup.get(setting.name)).ok()?;
        (value != (setting.default)(setup)).then(|| format!("{} {value}", setting.name))
    };
    game.info.settings.iter().filter_map(words).collect()
}

/// Those of a table's terms that bear on the play, in a few words each.
pub fn terms(game: &AnyGame, Terms { clock, hints, days, .. }: Terms) -> Vec<String> {
    let clock = clock.filter(|_| !game.is_race);
    let clock = clock.map(|seconds| format!("{} a move", count(seconds as usize, "second")));
    let days = days.map(|days| format!("{} a move", count(days.into(), "day")));
    clock.into_iter().chain(days).chain((!hints).then(|| "no hints".to_owned())).collect()
}

/// What is left on a clock: to the second, or to the hour if it is a day or more.
pub fn time_in_words(left: Duration) -> String {
    match left.as_millis().div_ceil(1000) {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds @ ..86_400 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        seconds => format!("{} d {} h", seconds / 86_400, seconds / 3600 % 24),
    }
}

/// How long it is until those words change.
pub fn until_words_change(left: Duration) -> Duration {
    let step = match left.as_secs() {
        ..=3600 => 1,
        3601..=86_400 => 60,
        _ => 3600,
    };
    Duration::new((left.as_secs() + 1) % step, left.subsec_nanos())
}
