//! From the settings to an opening position.

use std::fmt::Display;
use std::path::Path;

use super::board::{Board, Hole, Holes, Lattice};
use super::classics::{self, CLASSICS};
use super::puzzles::{self, Puzzle};
use super::rules::{Pegs, Setup};
use super::{board_file, diagram, other_signs, random, solver};
use crate::engine::grammar::list;
use crate::engine::{Cell, Chance, Choices, Failure, files};
use crate::playable::{Role, Setting, Suggestion, Values};
use crate::store::Home;

const BOARD: &str = "board";
const HOLE: &str = "hole";
const LIGHT: &str = "light";
/// Not a setting: the opening position, pinned in the record.
const ROWS: &str = "rows";

/// Nor is this: it is pinned as `on` for a board of triangles that came from a file.
const TRIANGULAR: &str = "triangular";

const RANDOM: &str = "random";

pub const SETTINGS: &[Setting] = &[
    Setting {
        name: BOARD,
        label: "Board",
        help: "english, french, wiegleb, asymmetric, diamond, triangle, random, a board file, \
            or a figure for beginners: cross, plus, fireplace, pyramid, arrow",
        values: Values::Open { placeholder: "NAME|FILE", takes_files: true, suggest: boards },
        default: |_| CLASSICS[0].name,
        role: Role::Challenge,
    },
    Setting {
        name: HOLE,
        label: "Starting hole",
        help: "The hole that starts empty, such as c1, in place of the board's usual one",
        values: Values::Open { placeholder: "CELL", takes_files: false, suggest: holes },
        default: |_| "",
        role: Role::Comfort,
    },
    Setting {
        name: LIGHT,
        label: "Light",
        help: "Show after each jump whether the game can still be won",
        values: Values::Switch,
        default: |_| "off",
        role: Role::Comfort,
    },
    Setting {
        name: puzzles::SETTING,
        label: "Puzzle",
        help: "In place of a board, a puzzle from 1 to 100, or a random one",
        values: Values::Open { placeholder: "N", takes_files: false, suggest: |_, _| Vec::new() },
        default: |_| "",
        role: Role::Challenge,
    },
];

pub fn prepare(choices: &mut Choices, chance: &mut Chance) -> Result<Setup, Failure> {
    if !choices.get(puzzles::SETTING).is_empty() {
        return prepare_puzzle(choices, chance);
    }
    let name = choices.get(BOARD).to_owned();
    let source = Source::of(&name);
    let (board, pegs) = match choices.get(ROWS) {
        "" => source.opening(choices.get(HOLE), chance)?,
        rows => {
            let lattice = match source {
                _ if choices.is_on(TRIANGULAR) => Lattice::Triangular,
                Source::Classic(classic) => classic.lattice,
                _ => Lattice::Square,
            };
            diagram::read(rows, lattice).map_err(|flaw| flawed("the record's rows", &flaw))?
        }
    };
    if source.name().is_none() && board.lattice() == Lattice::Triangular {
        choices.set(TRIANGULAR, "on");
    }
    choices.set(BOARD, source.name().unwrap_or(&name));
    choices.set(ROWS, diagram::write(&board, pegs).join("\n"));
    Ok(Setup {
        opening: Pegs::start(board, pegs),
        title: source.title(),
        next_step: source.figure().and_then(classics::Classic::next_step).map(|next| next.name),
        light: choices.is_on(LIGHT),
        puzzle: None,
    })
}

/// The number, or else the seed, says all that there is to pin.
fn prepare_puzzle(choices: &mut Choices, chance: &mut Chance) -> Result<Setup, Failure> {
    let (board, _) = Source::Classic(&CLASSICS[0]).board(chance)?;
    let puzzle = Puzzle::named(choices.get(puzzles::SETTING), &board, chance)?;
    choices.set(puzzles::SETTING, puzzle.number.map_or(RANDOM.to_owned(), |it| it.to_string()));
    choices.set(BOARD, CLASSICS[0].name);
    choices.set(HOLE, "");
    let (opening, light) = (Pegs::start(board, puzzle.pegs), choices.is_on(LIGHT));
    Ok(Setup { opening, title: puzzle.title(), next_step: None, light, puzzle: Some(puzzle) })
}

pub fn is_random(choices: &Choices) -> bool {
    choices.get(puzzles::SETTING).is_empty()
        && matches!(Source::of(choices.get(BOARD)), Source::Random)
}

/// The opening that the flags would give, with seed 0.
pub fn opening(board: &str, hole: &str) -> Result<Pegs, Failure> {
    let (board, pegs) = Source::of(board).opening(hole, &mut Chance::seeded(0))?;
    Ok(Pegs::start(board, pegs))
}

pub fn preview(choices: &Choices) -> Result<Pegs, Failure> {
    Ok(prepare(&mut choices.clone(), &mut Chance::seeded(0))?.opening)
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Classic(&'static classics::Classic),
    Random,
    /// Written out whole, as a game of Tatham's Pegs is.
    Identifier(&'a str),
    File(&'a Path),
}

impl<'a> Source<'a> {
    fn of(name: &'a str) -> Self {
        // Scripts may have a board file of their own with a figure's name.
        let is_hidden =
            |classic: &classics::Classic| classic.is_figure() && Path::new(name).is_file();
        match classics::find(name).filter(|classic| !is_hidden(classic)) {
            Some(classic) => Self::Classic(classic),
            None if name.trim().eq_ignore_ascii_case(RANDOM) => Self::Random,
            None if other_signs::from_identifier(name).is_some() => Self::Identifier(name),
            None => Self::File(Path::new(name)),
        }
    }

    fn figure(self) -> Option<&'static classics::Classic> {
        match self {
            Self::Classic(classic) if classic.is_figure() => Some(classic),
            _ => None,
        }
    }

    fn name(self) -> Option<&'static str> {
        match self {
            Self::Classic(classic) => Some(classic.name),
            Self::Random => Some(RANDOM),
            Self::Identifier(_) | Self::File(_) => None,
        }
    }

    fn title(self) -> String {
        match self {
            Self::Classic(classic) => classic.title.to_owned(),
            Self::Random => "Random board".to_owned(),
            Self::Identifier(_) => "Your own board".to_owned(),
            Self::File(path) => path.file_name().unwrap_or_default().display().to_string(),
        }
    }

    fn opening(self, hole: &str, chance: &mut Chance) -> Result<(Board, Holes), Failure> {
        let (board, mut pegs) = self.board(chance)?;
        if !hole.is_empty() {
            if let Some(classics::Classic { name, .. }) = self.figure() {
                let why = format!("The {name} is a figure, with no starting hole to choose.");
                return Err(Failure::Unusable(why));
            }
            pegs = board.full_but(self.starting_hole(&board, hole.parse()?)?);
        }
        let lacking = match pegs {
            Holes(0) => "no peg. Mark some with o",
            _ if pegs == board.holes() => "no empty hole. Mark one with a full stop",
            _ if pegs.iter().count() == 1 => {
                "only one peg, so it is won already. Are its pegs and holes swapped? Mark each peg \
                 with o and each empty hole with a full stop"
            }
            _ => return Ok((board, pegs)),
        };
        let title = self.title();
        Err(Failure::Unusable(format!("{title}: the board has {lacking}, or give --hole.")))
    }

    fn board(self, chance: &mut Chance) -> Result<(Board, Holes), Failure> {
        match self {
            Self::Classic(classic) => diagram::read(classic.diagram, classic.lattice)
                .map_err(|flaw| flawed(classic.name, &flaw)),
            Self::Random => {
                let (board, hole) = random::deal(chance);
                let pegs = board.full_but(hole);
                Ok((board, pegs))
            }
            Self::Identifier(text) => board_file::read(text).map_err(|flaw| flawed(text, &flaw)),
            Self::File(path) if matches!(path.try_exists(), Ok(false)) => {
                let names = list(classics::all().map(|board| board.name).chain([RANDOM]), "and");
                Err(files::unusable(
                    path,
                    format!("no such file or board. The boards are {names}."),
                ))
            }
            Self::File(path) => board_file::read(&files::read_text(path)?)
                .map_err(|flaw| flawed(path.display(), &flaw)),
        }
    }

    /// A random board is always solvable, so it takes only a start that is known to work.
    fn starting_hole(self, board: &Board, cell: Cell) -> Result<Hole, Failure> {
        let is_random = matches!(self, Self::Random);
        let will_do = |&hole: &Hole| !is_random || random::is_solvable(board, hole);
        board.hole(cell).filter(will_do).ok_or_else(|| {
            let some = board.holes().iter().filter(will_do).map(|hole| board.cell(hole)).take(6);
            let lacking =
                if board.hole(cell).is_some() { "known solution from" } else { "hole at" };
            Failure::Unusable(format!(
                "This board has no {lacking} {cell}. Try {}.",
                list(some, "or")
            ))
        })
    }
}

fn flawed(origin: impl Display, flaw: &diagram::Flaw) -> Failure {
    Failure::Unusable(format!("{origin}, {flaw}."))
}

fn boards(_: &Choices, _: &Home) -> Vec<Suggestion> {
    let named = classics::all().map(|classic| (classic.name, classic.note));
    let all = named.chain([(RANDOM, "A new board each game, always solvable.")]);
    all.map(|(name, note)| Suggestion { note: note.to_owned(), ..Suggestion::plain(name) })
        .collect()
}

/// The usual start, then every hole that the board's position classes don't rule out.
fn holes(choices: &Choices, _: &Home) -> Vec<Suggestion> {
    if Source::of(choices.get(BOARD)).figure().is_some() {
        return Vec::new();
    }
    let mut holes = vec![Suggestion { label: "usual".to_owned(), ..Suggestion::plain("") }];
    if let (false, Ok(Pegs { board, .. })) = (is_random(choices), opening(choices.get(BOARD), "")) {
        let hopeful = |&hole: &Hole| !solver::is_in_a_lost_class(&board, board.full_but(hole));
        let cells = board.holes().iter().filter(hopeful).map(|hole| board.cell(hole));
        holes.extend(cells.map(|cell| Suggestion::plain(cell.to_string())));
    }
    holes
}
