//! A game of several hands: the score sheet, when it ends, and who wins.

use serde::{Deserialize, Serialize};

use super::Fault;
use crate::engine::grammar::{count, list};
use crate::engine::{Choices, Seat};
use crate::playable::{
    Command, Info, Key, Order, Passage, Preset, Ranking, Role, Roster, Setting, Values, columns,
};

pub const HANDS: Setting = Setting {
    name: "hands",
    label: "Hands",
    help: "End the game after this many hands, if it hasn't ended by then",
    values: Values::Limit { most: MOST_HANDS as u32, usual: &["1", "2", "4", "8"] },
    default: |_| "off",
    role: Role::Variant,
};

pub const PRESETS: &[Preset] = &[
    Preset { name: "full game", choices: &[("hands", "off")] },
    Preset { name: "short game", choices: &[("hands", "4")] },
];

pub const SHEET: Command =
    Command::typed("sheet", "show the score sheet").on(Key::Char('s'), "sheet");

/// Every game ends after this many, whatever its rules say.
const MOST_HANDS: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Winner {
    #[default]
    Highest,
    Lowest,
}

impl Winner {
    /// 1 where points are good to have, and -1 where they are bad.
    pub const fn sign(self) -> i64 {
        match self {
            Self::Highest => 1,
            Self::Lowest => -1,
        }
    }
}

/// The `[end]` of a rule file. With none of its limits, a game is one hand.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct End {
    at: Option<i16>,
    or_below: Option<i16>,
    hands: Option<usize>,
    pub winner: Winner,
}

impl End {
    pub fn check(&self) -> Result<(), Fault> {
        Fault::unless_within("end.hands", self.hands.unwrap_or(1), 1, MOST_HANDS)
    }

    /// Adds the limit that the players have chosen.
    pub fn limit_as_chosen(&mut self, choices: &Choices) {
        if let Ok(chosen) = choices.parse(HANDS.name) {
            self.hands = Some(self.most_hands().min(chosen));
        }
    }

    pub fn most_hands(&self) -> usize {
        self.hands.unwrap_or(if self.at.or(self.or_below).is_some() { MOST_HANDS } else { 1 })
    }

    pub fn has_come(&self, sheet: &ScoreSheet) -> bool {
        let is_past = |total: i64| {
            self.at.is_some_and(|at| total >= at.into())
                || self.or_below.is_some_and(|least| total <= least.into())
        };
        let seats = sheet.0.first().map_or(0, Vec::len);
        sheet.0.len() >= self.most_hands() || Seat::all(seats).any(|it| is_past(sheet.total(it)))
    }

    pub const fn ranking(&self) -> Ranking {
        let order = match self.winner {
            Winner::Highest => Order::HighestFirst,
            Winner::Lowest => Order::LowestFirst,
        };
        Ranking { heading: "Points", order, ..Info::USUAL.ranking }
    }

    pub fn sentence(&self) -> String {
        let hands = self.hands.map(|hands| format!("after {}", count(hands, "hand")));
        let at = self.at.map(|at| format!("when a score reaches {at}"));
        let below = self.or_below.map(|least| format!("when one falls to {least}"));
        let ends = list([at, below, hands].into_iter().flatten(), "or");
        let ends = if ends.is_empty() { "after one hand".to_owned() } else { ends };
        let best = if self.winner == Winner::Highest { "highest" } else { "lowest" };
        format!("The game ends {ends}. The {best} score wins, and a tie is shared.")
    }

    /// For the caption: "Hand 2 of 7".
    pub fn progress(&self, sheet: &ScoreSheet, is_over: bool) -> String {
        let hand = sheet.0.len().saturating_add(usize::from(!is_over));
        match (self.hands, self.at) {
            (Some(hands), _) => format!("Hand {hand} of {hands}"),
            (None, Some(at)) => format!("Hand {hand}, to {at}"),
            (None, None) => format!("Hand {hand}"),
        }
    }
}

/// Each finished hand's points, by seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ScoreSheet(pub Vec<Vec<i32>>);

impl ScoreSheet {
    pub fn total(&self, seat: Seat) -> i64 {
        self.0.iter().filter_map(|hand| hand.get(seat.index())).map(|&it| i64::from(it)).sum()
    }

    pub fn passages(&self, roster: &Roster) -> Vec<Passage> {
        let row = |label: String, cell: &dyn Fn(Seat) -> String| {
            [label].into_iter().chain(roster.seats().map(cell)).collect::<Vec<_>>()
        };
        let mut rows = vec![row("Hand".into(), &|seat| roster.who(seat).label().to_owned())];
        for (hand, number) in self.0.iter().zip(1_usize..) {
            let points = |seat: Seat| hand.get(seat.index()).copied().unwrap_or(0).to_string();
            rows.push(row(number.to_string(), &points));
        }
        rows.push(row("Total".into(), &|seat| self.total(seat).to_string()));
        let spoken = |row: &Vec<String>| {
            let cells = rows[0].iter().zip(row).skip(1).map(|(name, it)| format!("{name} {it}"));
            format!("{}: {}.", row[0], cells.collect::<Vec<_>>().join(", "))
        };
        let words: Vec<String> = rows[1..].iter().map(spoken).collect();
        vec![
            Passage::Heading("Score sheet".into()),
            Passage::picture(columns(&rows), words.join("\n")),
        ]
    }
}
