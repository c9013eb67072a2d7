//! Typed jumps: `d2-d4`, `d2 d4`, `d2 down`, and chains such as `d2-d4-f4` or `d2 down right`.

use super::board::{Hole, Jump, Lattice};
use super::rules::{Move, Pegs};
use crate::engine::grammar::list;
use crate::engine::{Cell, Refusal};

/// Across and down, each -1, 0 or 1.
type Heading = (i8, i8);

const HEADINGS: [(&str, Heading); 8] = [
    ("up-left", (-1, -1)),
    ("up-right", (1, -1)),
    ("down-left", (-1, 1)),
    ("down-right", (1, 1)),
    ("up", (0, -1)),
    ("down", (0, 1)),
    ("left", (-1, 0)),
    ("right", (1, 0)),
];

const FILLERS: [&str; 4] = ["jump", "move", "from", "to"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    To(Cell),
    Towards(Heading),
}

pub fn heading_name(heading: Heading) -> &'static str {
    HEADINGS.iter().find(|(_, known)| *known == heading).map_or("", |(name, _)| name)
}

/// The peg's jumps that go this way. On the triangle, up and down each cover two directions.
pub fn jumps_towards(game: &Pegs, from: Hole, wanted: Heading) -> Vec<Jump> {
    let goes = |&jump: &Jump| {
        let heading = game.board.heading(jump);
        heading == wanted || (0, heading.1) == wanted
    };
    game.jumps_from(from).filter(goes).collect()
}

/// The moves that a line asks for, all of them legal.
pub fn read(game: &Pegs, line: &str) -> Result<Vec<Move>, Refusal> {
    let steps = steps(line, game.board.lattice()).unwrap_or_default();
    let Some((&Step::To(mut from), rest)) = steps.split_first() else {
        return Err(puzzled(game));
    };
    if rest.is_empty() {
        return Err(unfinished(game, from));
    }
    let mut game = game.clone();
    let mut moves = Vec::new();
    for &step in rest {
        let mv = take(&mut game, from, step).map_err(|refusal| match moves.last() {
            Some(last) => Refusal::new(format!("Nothing was played. After {last}: {refusal}")),
            None => refusal,
        })?;
        moves.push(mv);
        from = mv.to;
    }
    Ok(moves)
}

fn take(game: &mut Pegs, from: Cell, step: Step) -> Result<Move, Refusal> {
    let to = match step {
        Step::To(cell) => cell,
        Step::Towards(heading) => {
            landing(game, from, heading).map_err(|why| game.refusal(&why, from))?
        }
    };
    game.make(Move { from, to })?;
    Ok(Move { from, to })
}

fn landing(game: &Pegs, from: Cell, heading: Heading) -> Result<Cell, String> {
    let way = heading_name(heading);
    match jumps_towards(game, game.peg_at(from)?, heading)[..] {
        [] => Err(format!("The peg at {from} can't jump {way}.")),
        [jump] => Ok(game.board.cell(jump.to)),
        _ => Err(format!("The peg at {from} can jump {way}-left or {way}-right.")),
    }
}

fn puzzled(game: &Pegs) -> Refusal {
    let Some(jump) = game.legal_jumps().next() else { return Refusal::new("No jump is left.") };
    let (mv, way) = (game.as_move(jump), heading_name(game.board.heading(jump)));
    let from = mv.from;
    Refusal::new(format!("Type a jump, such as {mv} or {from} {way}, or help for the commands."))
}

fn unfinished(game: &Pegs, cell: Cell) -> Refusal {
    let why = match game.peg_at(cell).map(|hole| game.jumps_from(hole).next()) {
        Ok(Some(_)) => format!("Say where the peg at {cell} should land."),
        Ok(None) => format!("The peg at {cell} has no jump."),
        Err(why) => {
            let arrivals = game.legal_jumps().map(|jump| game.as_move(jump));
            let pegs: Vec<_> = arrivals.filter(|mv| mv.to == cell).map(|mv| mv.from).collect();
            if !pegs.is_empty() {
                return Refusal::new(format!("{why} Start with the peg at {}.", list(pegs, "or")));
            }
            why
        }
    };
    game.refusal(&why, cell)
}

fn steps(line: &str, lattice: Lattice) -> Option<Vec<Step>> {
    let line = line.to_lowercase();
    let mut steps = Vec::new();
    for word in words(&line).filter(|word| !FILLERS.contains(word)) {
        let heading = HEADINGS.iter().find(|(name, _)| *name == word).map(|&(_, heading)| heading);
        match (steps.last_mut(), heading) {
            (Some(Step::Towards((across @ 0, _))), Some((sideways @ (-1 | 1), _)))
                if lattice == Lattice::Triangular =>
            {
                *across = sideways;
            }
            (_, Some(heading)) => steps.push(Step::Towards(heading)),
            (_, None) => steps.push(Step::To(word.parse().ok()?)),
        }
    }
    Some(steps)
}

/// Splits at anything but letters and digits, and also after a number, so `d2d4` is two words.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|glyph: char| !glyph.is_alphanumeric());
        let after =
            rest.trim_start_matches(char::is_alphabetic).trim_start_matches(char::is_numeric);
        let word = rest.get(..rest.len() - after.len())?;
        rest = after;
        (!word.is_empty()).then_some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::super::tests::played;
    use super::*;

    fn moves(game: &Pegs, line: &str) -> String {
        read(game, line).map_or_else(|why| why.to_string(), |moves| list(moves, "and"))
    }

    #[test]
    fn a_jump_is_read_however_it_is_typed() {
        let game = played("english", "");
        for line in ["d2-d4", "D2 D4", "d2 down", "d2d4", "jump d2 to d4", "d2 -> d4", "d2–d4"] {
            assert_eq!(moves(&game, line), "d2-d4", "{line}");
        }
    }

    #[test]
    fn a_chain_follows_one_peg_and_is_all_or_nothing() {
        let game = played("english", "d2-d4 f3-d3 e1-e3 e4-e2");
        for line in ["c1-e1-e3", "c1 right down", "c1 e1 down"] {
            assert_eq!(moves(&game, line), "c1-e1 and e1-e3", "{line}");
        }
        assert!(moves(&game, "c1-e1-g1").starts_with("Nothing was played. After c1-e1: There is"));
    }

    #[test]
    fn the_triangle_has_six_directions() {
        let game = played("triangle", "");
        assert_eq!(moves(&game, "a3 up"), "a3-a1");
        assert_eq!(moves(&game, "a3 up-right"), "a3-a1");
        assert_eq!(moves(&game, "c3 up left"), "c3-a1");
        let fork = played("triangle", "a3-a1 c3-a3 e5-c3 a4-a2");
        assert_eq!(moves(&fork, "c5 right"), "c5-e5");
        assert_eq!(moves(&fork, "c5 up"), "c5-a3");
    }

    #[test]
    fn a_refusal_says_why_and_what_would_work() {
        let game = played("english", "d2-d4");
        let refusals = [
            ("a1-a3", "There is no hole at a1. Try b3-d3, f3-d3 or d5-d3."),
            ("d2-d4", "There is no peg at d2. Try"),
            ("d1-d3", "There is no peg at d2 to jump over."),
            ("d5-d7", "d7 isn't empty. Try d5-d3."),
            ("c2-d3", "A jump goes straight"),
            ("b3 left", "The peg at b3 can't jump left. Try b3-d3."),
            ("b3", "Say where the peg at b3 should land."),
            ("d3", "There is no peg at d3. Start with the peg at b3, f3 or d5."),
            ("dance", "Type a jump, such as b3-d3 or b3 right"),
        ];
        for (line, expected) in refusals {
            assert!(moves(&game, line).starts_with(expected), "{line}: {}", moves(&game, line));
        }
    }
}
