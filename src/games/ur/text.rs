//! The game in words.

use super::picture::{self, Board, Scale, throws};
use super::position::{Rules, Square, Throw};
use super::review::{Review, report};
use super::rules::{Both, Event, Move, SEATS, Ur};
use super::tally::{self, Tally};
use super::{bot, words};
use crate::art::Canvas;
use crate::cabinet::{Passage, Read, Reading, Scene, Summary, Text};
use crate::engine::grammar::{capitalised, count, list};
use crate::engine::{Cancelled, Game, Level, Refusal, Seat, text};

#[derive(Default)]
pub struct Narrator {
    /// The latest hint, and how many there have been, by which the screen knows a new one.
    pub hint: Option<(usize, Move)>,
    /// Likewise the latest review.
    pub review: Option<(usize, Review)>,
}

pub enum Thought {
    /// The move, and the chance of winning if a table gave it.
    Hint(Option<(Move, Option<f32>)>),
    Review(Review),
}

/// The seat whose squares are at the bottom. It doesn't change when two people share the screen.
pub fn near(scene: &Scene<Ur>) -> Seat {
    if let [seat] = scene.audience.cast.local[..] { seat } else { Seat::FIRST }
}

impl Text<Ur> for Narrator {
    type Thought = Result<Thought, Cancelled>;

    fn describe(&self, scene: &Scene<Ur>) -> Vec<Passage> {
        let sides = SEATS.map(|seat| whereabouts(scene, seat)).join(" ");
        let board = Passage::picture(board_rows(scene), sides);
        [board].into_iter().chain(next_step(scene).map(Passage::from)).collect()
    }

    fn open(&mut self, scene: &Scene<Ur>) -> Vec<Passage> {
        let variant = capitalised(&scene.view.variant().to_string());
        let first = scene.who(scene.view.turn).does("[go] first.");
        let opening = if scene.events.is_empty() { format!(" {first}") } else { String::new() };
        vec![format!("{variant} each.{opening}").into()]
    }

    /// The board is shown once a move, when there is something to choose on it.
    fn prompt(&self, scene: &Scene<Ur>) -> Vec<Passage> {
        if scene.view.roll.is_some() || scene.events.is_empty() || scene.turn.is_over() {
            self.describe(scene)
        } else {
            next_step(scene).map(Passage::from).into_iter().collect()
        }
    }

    fn narrate(&mut self, scene: &Scene<Ur>, event: &Event) -> Vec<Passage> {
        let deed = match *event {
            Event::Threw { coins, .. } => format!("[throw] {}.", words::heads(Throw::of(coins))),
            Event::Stuck { .. } => "can't move, and the turn passes.".to_owned(),
            Event::Stayed { .. } => "[stay] on the rosette.".to_owned(),
            Event::Moved { from, to: Square::HOME, .. } => {
                format!("[bring] a piece home from {from}.")
            }
            Event::Moved { from: Square::WAITING, to, .. } => {
                format!("[enter] a piece on {}.", words::place(to))
            }
            Event::Moved { from, to, captured, .. } => {
                let capture = if captured { " and [capture] a piece" } else { "" };
                format!("[move] from {from} to {}{capture}.", words::place(to))
            }
        };
        vec![scene.who(event.seat()).does(&deed).into()]
    }

    fn read(&mut self, scene: &Scene<Ur>, line: &str) -> Read<Ur> {
        let (word, rest) = text::first_word(line);
        let mv = match (word.as_str(), rest) {
            ("review", "") => return review(scene),
            ("r" | "throw", "") => Move::Roll,
            ("s", "") => Move::Stay,
            ("enter", "") => Move::Piece(Square::WAITING),
            (number, "") if number.parse::<u8>().is_ok() => format!("move {number}").parse()?,
            ("roll" | "stay", "") | ("move", _) => line.parse()?,
            _ => return Err(puzzled(scene)),
        };
        Ok(Reading::play(mv))
    }

    fn hint(&mut self, scene: &Scene<Ur>) -> Read<Ur> {
        if !scene.may_move() {
            return Err(Refusal::new("There is no move of yours to advise on."));
        }
        let (game, cache, cast) =
            (scene.view.clone(), scene.kit.cache.clone(), &scene.audience.cast);
        let is_master = cast.seats().any(|seat| cast.level(seat) == Some(Level::Master));
        // From a pipe the answer mustn't depend on what happens to be cached.
        let may_peek = !scene.audience.piped;
        Ok(Reading::think(move |progress| {
            let ask = |table: &_| bot::perfect(&game, table);
            let perfect = match () {
                () if is_master => cache.consult(progress, ask)?,
                () if may_peek => cache.peek(ask).flatten(),
                () => None,
            };
            let perfect = perfect.map(|(mv, chance)| (mv, Some(chance)));
            Ok(Thought::Hint(perfect.or_else(|| Some((bot::search(&game)?, None)))))
        }))
    }

    fn conclude(&mut self, scene: &Scene<Ur>, thought: Self::Thought) -> Read<Ur> {
        match thought {
            Err(Cancelled) | Ok(Thought::Hint(None)) => Ok(Reading::default()),
            Ok(Thought::Hint(Some((mv, chance)))) => {
                self.hint = Some((self.hint.map_or(0, |(before, _)| before + 1), mv));
                Ok(advice(scene, mv, chance))
            }
            Ok(Thought::Review(review)) => {
                let say = match scene.audience.on_screen {
                    true => Vec::new(),
                    false => report::passages(&review, scene),
                };
                let number = self.review.as_ref().map_or(0, |(before, _)| before + 1);
                self.review = Some((number, review));
                Ok(Reading { aided: !scene.turn.is_over(), ..Reading::tell(say) })
            }
        }
    }

    fn summary(&self, scene: &Scene<Ur>) -> Summary {
        let (tallies, winner) = (Tally::of(scene.events), scene.view.winner());
        let margin = winner.map(|winner| margin(scene, winner.other()).into());
        let score = |seat| (winner == Some(seat)).then(|| tallies[seat].turns as i64);
        Summary {
            remarks: margin.into_iter().chain([throw_chart(scene, &tallies)]).collect(),
            figures: tally::figures(&tallies),
            scores: SEATS.map(score).to_vec(),
            ..Summary::default()
        }
    }
}

fn review(scene: &Scene<Ur>) -> Read<Ur> {
    if scene.events.is_empty() {
        return Err(Refusal::new("There are no moves to review yet."));
    }
    let (cache, events) = (scene.kit.cache.clone(), scene.events.to_vec());
    Ok(Reading::think(move |progress| {
        cache.consult(progress, |table| Review::of(&events, table)).map(Thought::Review)
    }))
}

fn advice(
    scene: &Scene<Ur>,
    mv: Move,
    chance: Option<f32>,
) -> Reading<Move, Result<Thought, Cancelled>> {
    let is_choice = Ur::moves(scene.view).len() > 1;
    let lead = if is_choice { "The best move is" } else { "The only move is" };
    let lead = if is_choice && chance.is_none() { "The best move I can see is" } else { lead };
    let odds =
        chance.map(|chance| format!(" Your chance of winning is {}.", words::percent(chance)));
    let action = words::action(scene.view, mv);
    let say = format!("{lead} \"{mv}\": {action}.{}", odds.unwrap_or_default());
    Reading { aided: is_choice || chance.is_some(), ..Reading::say(say) }
}

fn puzzled(scene: &Scene<Ur>) -> Refusal {
    let open = match scene.moves() {
        _ if scene.turn.is_over() => "review".to_owned(),
        moves if moves.is_empty() => "look".to_owned(),
        moves => list(moves, "or"),
    };
    Refusal::new(format!("That isn't a move. You can {open}; help lists the commands."))
}

/// What the player to move can do.
fn next_step(scene: &Scene<Ur>) -> Option<String> {
    let (game, who) = (scene.view, scene.who(*scene.turn.seats().first()?));
    let whose = capitalised(&who.possessive());
    let option = |mv| format!("{mv} ({})", words::action(game, mv));
    let options = list(Ur::moves(game).into_iter().map(option), "or");
    Some(match (game.roll, game.rosette) {
        _ if !scene.may_move() => format!("{whose} turn."),
        (Some(throw), _) => format!("{whose} move, with {}: {options}.", words::heads(throw)),
        (None, Some(_)) => format!("{whose} choice: {options}."),
        (None, None) if earned_a_throw(game, scene.events) => format!("{whose} turn again: roll."),
        (None, None) => format!("{whose} turn: roll."),
    })
}

fn earned_a_throw(game: &Ur, events: &[Event]) -> bool {
    game.rules == Rules::Finkel && events.last().is_some_and(|event| event.seat() == game.turn)
}

/// "You have 2 waiting, pieces on 3 and 8, and 1 home."
fn whereabouts(scene: &Scene<Ur>, seat: Seat) -> String {
    let held: Vec<_> = Square::on_board().filter(|&at| scene.view.count(seat, at) > 0).collect();
    let on_board = match held[..] {
        [] => "none on the board".to_owned(),
        [square] => format!("a piece on {square}"),
        _ => format!("pieces on {}", list(held, "and")),
    };
    let [waiting, home] = [Square::WAITING, Square::HOME].map(|at| scene.view.count(seat, at));
    scene.who(seat).does(&format!("[have] {waiting} waiting, {on_board}, and {home} home."))
}

fn board_rows(scene: &Scene<Ur>) -> Vec<String> {
    let (near, glyphs) = (near(scene), scene.audience.glyphs);
    let mut rows = picture::sketch(Scale::Flat.size(), glyphs, |canvas: &mut Canvas, area| {
        Board::fitting(area, near).draw(canvas, scene.view);
    });
    for (first, seat) in [(0, near.other()), (5, near)] {
        let [waiting, home] = [Square::WAITING, Square::HOME].map(|at| scene.view.count(seat, at));
        let name = format!("  {} {}", picture::mark(seat, glyphs), scene.who(seat).label());
        let lines = [name, format!("    {waiting} waiting, {home} home")];
        rows.iter_mut().skip(first).zip(lines).for_each(|(row, line)| row.push_str(&line));
    }
    rows
}

fn margin(scene: &Scene<Ur>, loser: Seat) -> String {
    let side = scene.view.side(loser);
    let pieces = count(side.left().into(), "piece");
    let squares = count(side.distance() as usize, "square");
    scene.who(loser).does(&format!("had {pieces} and {squares} still to go."))
}

fn throw_chart(scene: &Scene<Ur>, tallies: &Both<Tally>) -> Passage {
    let rows = picture::sketch(throws::SIZE, scene.audience.glyphs, |canvas, area| {
        throws::draw(canvas, area, tallies, &scene.audience.cast);
    });
    let spoken = |seat: Seat| {
        let tally = &tallies[seat];
        let counts = Throw::ALL.map(|throw| {
            let (times, expected) = (count(tally.count(throw), "time"), tally.expected(throw));
            format!("{} {times} ({expected:.1} expected)", words::heads(throw))
        });
        scene.who(seat).does(&format!("threw {}.", list(counts, "and")))
    };
    Passage::picture(rows, SEATS.map(spoken).join(" "))
}
