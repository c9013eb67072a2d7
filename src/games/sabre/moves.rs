//! A move, and the ways of typing one.

use std::fmt;
use std::str::FromStr;

use super::fleet::Mooring;
use super::sea::Heading;
use super::ship::{Navy, Ship};
use crate::engine::text::move_words;
use crate::engine::{Cell, Direction, Refusal};

const FILLERS: [&str; 11] =
    ["the", "my", "your", "at", "on", "to", "from", "through", "going", "aircraft", "torpedo"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(Mooring),
    Lift(Ship),
    /// Places the remaining ships at random.
    Auto,
    /// In a salvo this only aims a shot, unless it is the last.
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
        Self::read(line, Navy::default())
            .unwrap_or_else(|| Err(Refusal::new(format!("\"{line}\" isn't a move."))))
    }
}

impl Move {
    /// The move, or what is wrong with it; `None` if the line doesn't even begin like one.
    /// The navy matters only where a ship isn't given by its top or left end, as a record always gives it.
    pub fn read(line: &str, navy: Navy) -> Option<Result<Self, Refusal>> {
        let mut words = move_words(line);
        words.retain(|word| !FILLERS.contains(&&**word));
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        Some(match words[..] {
            ["auto" | "random"] => Ok(Self::Auto),
            ["place" | "put" | "move", ref rest @ ..] => mooring(rest, navy).map(Self::Place),
            ["lift" | "remove"] => Err(Refusal::new("Say which ship, as in \"lift carrier\".")),
            ["lift" | "remove", ref ship @ ..] => ship.concat().parse().map(Self::Lift),
            ["fire" | "shoot"] => Err(Refusal::new("Say which cell, as in \"fire b7\".")),
            ["fire" | "shoot", ref cell @ ..] => cell.join(" ").parse().map(Self::Fire),
            [ship, ..] if ship.parse::<Ship>().is_ok() => mooring(&words, navy).map(Self::Place),
            _ => Ok(Self::Fire(words.join(" ").parse().ok()?)),
        })
    }
}

/// A ship and one of its ends, and then its other end or the way to that.
fn mooring(words: &[&str], navy: Navy) -> Result<Mooring, Refusal> {
    let incomplete = || {
        Refusal::new(
            "Give a ship, its top or left end, and across or down: \"place carrier a1 across\".",
        )
    };
    let [ref ship @ .., end, other] = *words else { return Err(incomplete()) };
    if ship.is_empty() {
        return Err(incomplete());
    }
    let (end, other) = if direction(end).is_some() { (other, end) } else { (end, other) };
    let (ship, end): (Ship, Cell) = (ship.concat().parse()?, end.parse()?);
    let far_end = |navy: Navy, way: Direction| {
        let reach = navy.length(ship) as i8 - 1;
        end.offset(way.step().0 * reach, way.step().1 * reach)
    };
    let way_to =
        |navy, other| Direction::ALL.into_iter().find(|&way| far_end(navy, way) == Some(other));
    let way = match (direction(other), other.parse::<Cell>()) {
        (Some(way), _) => way,
        (None, Ok(other)) => way_to(navy, other).ok_or_else(|| {
            let fitting = Navy::ALL.into_iter().find(|&navy| way_to(navy, other).is_some());
            let advice = fitting.map(|it| format!(" It would fit in the {0} fleet, which --fleet {0} gives.", it.name()));
            let (length, advice) = (navy.length(ship), advice.unwrap_or_default());
            Refusal::new(format!("The {ship} is {length} cells long, across or down, so it can't lie from {end} to {other}.{advice}"))
        })?,
        (None, Err(_)) => return Err(incomplete()),
    };
    let off_the_edge = || Refusal::new(format!("The {ship} would run off the edge from {end}."));
    let heading = if way.step().1 == 0 { Heading::Across } else { Heading::Down };
    Ok(Mooring { ship, cell: end.min(far_end(navy, way).ok_or_else(off_the_edge)?), heading })
}

fn direction(word: &str) -> Option<Direction> {
    Some(match word {
        "across" | "a" | "right" | "east" | "horizontal" | "horizontally" | "h" => Direction::Right,
        "down" | "d" | "south" | "vertical" | "vertically" | "v" => Direction::Down,
        "left" | "west" => Direction::Left,
        "up" | "north" => Direction::Up,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(line: &str) -> String {
        line.parse::<Move>().map_or_else(|refusal| refusal.to_string(), |mv| mv.to_string())
    }

    #[test]
    fn a_shot_is_read_however_it_is_typed() {
        for line in [
            "b7",
            "B 7",
            "fire b7",
            "FIRE  B 7",
            "fire at b7",
            "shoot b7",
            "B-7",
            "7b",
            "You fire at b7.",
        ] {
            assert_eq!(canonical(line), "fire b7", "{line}");
        }
    }

    #[test]
    fn a_placement_is_read_however_it_is_typed() {
        for line in [
            "place submarine a1 down",
            "Place the sub at A 1 d",
            "submarine a1 vertical",
            "place sub a1 a2",
            "sub A2-A1",
            "put my submarine from a1 to a2",
            "sub a2 up",
            "place sub vertically at a1",
        ] {
            assert_eq!(canonical(line), "place submarine a1 down", "{line}");
        }
    }

    #[test]
    fn a_ship_goes_by_its_usual_names() {
        assert_eq!(canonical("place aircraft carrier f3 f7"), "place carrier f3 down");
        assert_eq!(canonical("battle ship g2 left"), "place battleship d2 across");
    }

    #[test]
    fn the_classic_fleet_has_a_longer_submarine_and_each_fleet_knows_the_others_lengths() {
        let classic = |line| Move::read(line, Navy::Classic).unwrap().map(|mv| mv.to_string());
        assert_eq!(classic("sub a3 a1").unwrap(), "place submarine a1 down");
        assert_eq!(classic("patrol boat c1 left").unwrap(), "place destroyer b1 across");
        assert!(classic("sub a1 a2").unwrap_err().to_string().contains("--fleet house"));
        assert!(canonical("destroyer a1 b1").contains("--fleet classic"));
        assert!(!canonical("destroyer a1 d1").contains("--fleet"));
    }

    #[test]
    fn a_faulty_move_is_refused_with_its_fault() {
        assert!(canonical("place canoe a1 down").starts_with("\"canoe\" isn't a ship"));
        assert!(canonical("place carrier 11 down").starts_with("\"11\" isn't a cell"));
        assert!(canonical("place carrier a1").contains("across or down"));
        assert!(canonical("place carrier a1 up").contains("off the edge"));
        assert!(canonical("place carrier f3 f6").contains("5 cells long"));
        assert!(canonical("place carrier a1 sideways").contains("across or down"));
        assert!(canonical("fire").starts_with("Say which cell"));
    }
}
