//! A move, and the ways of typing one.

use std::fmt;
use std::str::FromStr;

use super::fleet::{Placement, Ship};
use super::sea::Heading;
use crate::engine::text::first_word;
use crate::engine::{Cell, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(Placement),
    Lift(Ship),
    /// Places the remaining ships at random.
    Auto,
    Fire(Cell),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Place(placement) => write!(f, "place {placement}"),
            Self::Lift(ship) => write!(f, "lift {ship}"),
            Self::Auto => f.write_str("auto"),
            Self::Fire(cell) => write!(f, "fire {cell}"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        Self::read(line).unwrap_or_else(|| Err(Refusal::new(format!("\"{line}\" isn't a move."))))
    }
}

impl Move {
    /// The move, or what is wrong with it; `None` if the line doesn't even begin like one.
    pub fn read(line: &str) -> Option<Result<Self, Refusal>> {
        let lower = line.to_lowercase();
        let spare = |word: &&str| matches!(*word, "the" | "my" | "at" | "on" | "to");
        let words: Vec<_> = lower.split_whitespace().filter(|word| !spare(word)).collect();
        let line = words.join(" ");
        let (verb, rest) = first_word(&line);
        Some(match (verb.as_str(), rest) {
            ("auto" | "random", "") => Ok(Self::Auto),
            ("place" | "put" | "move", _) => placement(rest).map(Self::Place),
            ("lift" | "remove", "") => Err(Refusal::new("Say which ship, as in \"lift carrier\".")),
            ("lift" | "remove", _) => rest.parse().map(Self::Lift),
            ("fire" | "shoot", "") => Err(Refusal::new("Say which cell, as in \"fire b7\".")),
            ("fire" | "shoot", _) => rest.parse().map(Self::Fire),
            _ if verb.parse::<Ship>().is_ok() => placement(&line).map(Self::Place),
            _ => Ok(Self::Fire(line.parse().ok()?)),
        })
    }
}

fn placement(words: &str) -> Result<Placement, Refusal> {
    let incomplete = || {
        Refusal::new(
            "Give a ship, its top or left end, and across or down: \"place carrier a1 across\".",
        )
    };
    let (ship, rest) = words.split_once(' ').ok_or_else(incomplete)?;
    let ship = ship.parse()?;
    let (cell, heading) = rest.rsplit_once(' ').ok_or_else(incomplete)?;
    let heading = match heading {
        "across" | "a" | "right" | "horizontal" | "h" => Heading::Across,
        "down" | "d" | "vertical" | "v" => Heading::Down,
        _ => return Err(incomplete()),
    };
    Ok(Placement { ship, cell: cell.parse()?, heading })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(line: &str) -> String {
        line.parse::<Move>().map_or_else(|refusal| refusal.to_string(), |mv| mv.to_string())
    }

    #[test]
    fn a_shot_is_read_however_it_is_typed() {
        for line in ["b7", "B 7", "fire b7", "FIRE  B 7", "fire at b7", "shoot b7"] {
            assert_eq!(canonical(line), "fire b7", "{line}");
        }
    }

    #[test]
    fn a_placement_is_read_however_it_is_typed() {
        for line in ["place submarine a1 down", "Place the sub at A 1 d", "submarine a1 vertical"] {
            assert_eq!(canonical(line), "place submarine a1 down", "{line}");
        }
    }

    #[test]
    fn a_faulty_move_is_refused_with_its_fault() {
        assert!(canonical("place canoe a1 down").starts_with("\"canoe\" isn't a ship"));
        assert!(canonical("place carrier 11 down").starts_with("\"11\" isn't a cell"));
        assert!(canonical("place carrier a1").contains("across or down"));
        assert!(canonical("place carrier a1 up").contains("across or down"));
        assert!(canonical("fire").starts_with("Say which cell"));
    }
}
