//! The game in words.

use super::bot;
use super::path::Square;
use super::picture::{self, Board, Scale, throws};
use super::puzzle::Puzzle;
use super::review::{Review, report};
use super::rules::{Both, Event, Move, SEATS, Ur};
use super::tally::{self, Tally};
use super::words::{self, near};
use crate::art::{Canvas, Glyphs, sketch};
use crate::engine::grammar::{Who, capitalised, count, list};
use crate::engine::{Game, Level, Progress, Refusal, Seat, text};
use crate::playable::{
    Figure, Passage, Performance, Read, Reading, Summary, Text, TextContext, Then,
};

const FILLERS: [&str; 15] = [
    "a", "the", "my", "piece", "from", "to", "on", "in", "into", "onto", "board", "square",
    "rosette", "coins", "again",
];
/// Any of these names a piece that has yet to enter, whatever the verb before it.
const WAITING: [&str; 4] = ["new", "another", "fresh", "waiting"];
const PLACING: [&str; 8] = ["move", "enter", "play", "bring", "put", "place", "add", "start"];

#[derive(Default)]
pub struct UrText {
    /// The latest hint, and how many there have been, by which the screen knows a new one.
    pub hint: Option<(usize, Move)>,
    /// Likewise the latest review.
    pub review: Option<(usize, Review)>,
}

impl UrText {
    /// The chance of winning comes with the move if a table gave it.
    fn tell_hint(&mut self, cx: &TextContext<Ur>, found: Option<(Move, Option<f32>)>) -> Read<Ur> {
        let Some((mv, chance)) = found else { return Ok(Reading::default()) };
        self.hint = Some((self.hint.map_or(0, |(before, _)| before + 1), mv));
        advice(cx, mv, chance)
    }

    fn tell_review(&mut self, cx: &TextContext<Ur>, review: Review) -> Read<Ur> {
        let say = if cx.audience.on_screen { Vec::new() } else { report::passages(&review, cx) };
        let number = self.review.as_ref().map_or(0, |(before, _)| before + 1);
        self.review = Some((number, review));
        Ok(Reading { aided: !cx.turn.is_over(), ..Reading::tell(say) })
    }

    fn retry(&self, letter: &str, mv: &str) -> Read<Ur> {
        let (_, review) = self.review.as_ref().ok_or(Refusal::new("Type review first."))?;
        let is_named =
            |(index, _): &(usize, _)| Review::letter(*index).eq_ignore_ascii_case(letter);
        let unknown = Refusal::new("Name a mistake by its letter in the review: retry A move 3.");
        let (_, mistake) = review.mistakes.iter().enumerate().find(is_named).ok_or(unknown)?;
        let mv = mv.parse().or_else(|_| format!("move {mv}").parse());
        let tried = mv.ok().and_then(|mv| mistake.instead(mv)).ok_or_else(|| {
            let open = list(mistake.weighed.iter().map(|(mv, _)| mv), "or");
            Refusal::new(format!("The moves there were {open}."))
        })?;
        Ok(Reading::say(report::second_try(mistake, tried)))
    }
}

impl Text<Ur> for UrText {
    fn describe(&self, cx: &TextContext<Ur>) -> Vec<Passage> {
        let names = Both(SEATS.map(|seat| cx.who(seat)));
        let board = portrait(cx.view, [near(cx), words::guide(cx)], &names, cx.audience.glyphs);
        [board].into_iter().chain(next_step(cx).map(Passage::from)).collect()
    }

    fn open(&mut self, cx: &TextContext<Ur>) -> Vec<Passage> {
        let variant = capitalised(&cx.view.variant().to_string());
        let first = cx.who(cx.view.turn).does("[go] first.");
        let opening = if cx.events.is_empty() { format!(" {first}") } else { String::new() };
        vec![format!("{variant} each.{opening}").into()]
    }

    /// The board is shown once a move, when there is something to choose on it.
    fn prompt(&self, cx: &TextContext<Ur>) -> Vec<Passage> {
        if cx.view.roll.is_some() || cx.events.is_empty() || cx.turn.is_over() {
            self.describe(cx)
        } else {
            next_step(cx).map(Passage::from).into_iter().collect()
        }
    }

    fn narrate(&mut self, cx: &TextContext<Ur>, event: &Event) -> Vec<Passage> {
        let rules = cx.view.rules;
        let deed = match *event {
            Event::Threw { coins, .. } => {
                format!("[throw] {}.", words::heads(rules, coins.throw(rules)))
            }
            Event::Stuck { .. } => "can't move, and the turn passes.".to_owned(),
            Event::Stayed { .. } => "[stay] on the rosette.".to_owned(),
            Event::Moved { from, to, .. } if to == rules.path.home() => {
                format!("[bring] a piece home from {from}.")
            }
            Event::Moved { from: Square::WAITING, to, .. } => {
                format!("[enter] a piece on {}.", words::place(rules, to))
            }
            Event::Moved { from, to, captured, .. } => {
                let capture = if captured { " and [capture] a piece" } else { "" };
                format!("[move] from {from} to {}{capture}.", words::place(rules, to))
            }
        };
        vec![cx.who(event.seat()).does(&deed).into()]
    }

    fn read(&mut self, cx: &TextContext<Ur>, line: &str) -> Read<Ur> {
        let words = text::move_words(line);
        // A mistake's letter may be "a", which anywhere else is a filler.
        if let [command, rest @ ..] = &words[..]
            && command == "retry"
        {
            let (letter, mv) = rest.split_at(rest.len().min(1));
            return self.retry(&letter.concat(), &mv.join(" "));
        }
        if words == ["review"] || words == ["solve", "and", "review"] {
            return review(cx, words.len() > 1);
        }
        read_move(cx.view, words)?.map(Reading::play).ok_or_else(|| puzzled(cx))
    }

    fn hint(&mut self, cx: &TextContext<Ur>) -> Read<Ur> {
        if !cx.may_move() {
            return Err(Refusal::new("There is no move of yours to advise on."));
        }
        let (game, cache, roster) = (cx.view.clone(), cx.setup.cache.clone(), &cx.audience.roster);
        let is_master = roster.seats().any(|seat| roster.level(seat) == Some(Level::Master));
        // From a pipe the answer mustn't depend on what happens to be cached.
        let may_peek = !cx.audience.piped;
        let work = move |progress: &Progress| {
            let ask = |table: &_| bot::perfect(&game, table);
            let perfect = if is_master {
                cache.consult(progress, ask)?
            } else {
                may_peek.then(|| cache.peek(ask)).flatten().flatten()
            };
            let perfect = perfect.map(|(mv, chance)| (mv, Some(chance)));
            Ok(perfect.or_else(|| Some((bot::search(&game)?, None))))
        };
        Ok(Reading::think(work, Self::tell_hint))
    }

    fn standing(&self, cx: &TextContext<Ur>) -> Option<Figure> {
        Some(Figure::new("Home", SEATS.map(|seat| cx.view.home(seat))))
    }

    fn summary(&self, cx: &TextContext<Ur>) -> Summary {
        let (tallies, winner) = (Tally::of(cx.view.rules, cx.events), cx.view.winner());
        let margin = winner.map(|winner| margin(cx, winner.other()).into());
        let score = |seat| (winner == Some(seat)).then(|| tallies[seat].turns as i64);
        Summary {
            remarks: margin.into_iter().chain([throw_chart(cx, &tallies)]).collect(),
            figures: tally::figures(&tallies),
            scores: SEATS.map(score).to_vec(),
            ..Summary::default()
        }
    }

    fn performance(&self, cx: &TextContext<Ur>) -> Performance {
        let judge = |table: &_| {
            let review = Review::of(cx.events, table);
            let own = review.mistakes.iter().filter(|mistake| mistake.before.turn == cx.seat);
            let puzzles = own.filter_map(|mistake| Puzzle::of(&mistake.before, &mistake.weighed));
            Performance {
                accuracy: Some(review.players[cx.seat].accuracy()),
                mistakes: puzzles.map(|puzzle| puzzle.to_string()).collect(),
                ..Performance::default()
            }
        };
        cx.setup.cache.peek(judge).unwrap_or_default()
    }
}

/// `None` if the words are nothing like a move.
pub fn read_move(game: &Ur, mut words: Vec<String>) -> Result<Option<Move>, Refusal> {
    words.retain(|word| !FILLERS.contains(&&**word));
    let verbs = usize::from(words.first().is_some_and(|word| PLACING.contains(&&**word)));
    if words.get(verbs).is_some_and(|word| WAITING.contains(&&**word)) {
        let named = 1 + usize::from(words.get(verbs + 1).is_some_and(|word| word == "one"));
        words.splice(..verbs + named, ["enter".to_owned()]);
    }
    let piece = |from: &str| format!("move {from}").parse::<Move>();
    Ok(Some(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["r" | "roll" | "throw"] => Move::Roll,
        ["s" | "stay"] => Move::Stay,
        ["enter"] => Move::Piece(Square::WAITING),
        ["enter", to] => landing_on(game, Move::Piece(Square::WAITING), to)?,
        ["bring", "home", from] => landing_on(game, piece(from)?, "home")?,
        ["move"] => piece("")?,
        ["move", from] => piece(from)?,
        ["move", from, to] => landing_on(game, piece(from)?, to)?,
        [from] if from.parse::<u8>().is_ok() => piece(from)?,
        [from, to] if from.parse::<u8>().is_ok() => landing_on(game, piece(from)?, to)?,
        _ => return Ok(None),
    }))
}

/// A move that also says where it lands must be right about that.
fn landing_on(game: &Ur, mv: Move, said: &str) -> Result<Move, Refusal> {
    let step = if let Move::Piece(from) = mv { game.step(from) } else { None };
    match step {
        Some(Event::Moved { to, .. })
            if to == game.rules.path.home() && ["home", "off"].contains(&said) =>
        {
            Ok(mv)
        }
        Some(Event::Moved { to, .. }) if said != to.to_string() => Err(Refusal::new(format!(
            "With this throw, \"{mv}\" would {}.",
            words::action(game, mv)
        ))),
        _ => Ok(mv),
    }
}

/// A person is asked before a long solve. What a pipe is told can't depend on the cache.
fn review(cx: &TextContext<Ur>, is_agreed: bool) -> Read<Ur> {
    if cx.events.is_empty() {
        return Err(Refusal::new("There are no moves to review yet."));
    }
    if let Some(cost) = cx.setup.cache.cost()?.filter(|_| !is_agreed && !cx.audience.piped) {
        let question = format!("A review needs the game solved. {cost} Go ahead (yes or no)?");
        return Ok(Reading::say(question).then(Then::Offer("solve and review".to_owned())));
    }
    let (cache, events) = (cx.setup.cache.clone(), cx.events.to_vec());
    let work =
        move |progress: &Progress| cache.consult(progress, |table| Review::of(&events, table));
    Ok(Reading::think(work, UrText::tell_review))
}

fn advice(cx: &TextContext<Ur>, mv: Move, chance: Option<f32>) -> Read<Ur> {
    let is_choice = Ur::moves(cx.view).len() > 1;
    let lead = if is_choice { "The best move is" } else { "The only move is" };
    let lead = if is_choice && chance.is_none() { "The best move I can see is" } else { lead };
    let odds =
        chance.map(|chance| format!(" Your chance of winning is {}.", words::percent(chance)));
    let action = words::action(cx.view, mv);
    let say = format!("{lead} \"{mv}\": {action}.{}", odds.unwrap_or_default());
    Ok(Reading { aided: is_choice || chance.is_some(), ..Reading::say(say) })
}

fn puzzled(cx: &TextContext<Ur>) -> Refusal {
    let open = match cx.moves() {
        _ if cx.turn.is_over() => "review".to_owned(),
        moves if moves.is_empty() => "look".to_owned(),
        moves => list(moves, "or"),
    };
    Refusal::new(format!("That isn't a move. You can {open}; help lists the commands."))
}

/// What the player to move can do.
fn next_step(cx: &TextContext<Ur>) -> Option<String> {
    let (game, who) = (cx.view, cx.who(*cx.turn.seats().first()?));
    let whose = capitalised(&who.possessive());
    let options = options(game);
    Some(match (game.roll, game.rosette) {
        _ if !cx.may_move() => format!("{whose} turn."),
        (Some(throw), _) => {
            format!("{whose} move, with {}: {options}.", words::heads(game.rules, throw))
        }
        (None, Some(_)) => format!("{whose} choice: {options}."),
        (None, None) if earned_a_throw(game, cx.events) => format!("{whose} turn again: roll."),
        (None, None) => format!("{whose} turn: roll."),
    })
}

pub fn options(game: &Ur) -> String {
    list(Ur::moves(game).into_iter().map(|mv| format!("{mv} ({})", words::action(game, mv))), "or")
}

fn earned_a_throw(game: &Ur, events: &[Event]) -> bool {
    events.last().is_some_and(|event| event.seat() == game.turn)
}

/// "You have 2 waiting, pieces on 3 and 8, and 1 home."
fn whereabouts(game: &Ur, seat: Seat, who: &Who) -> String {
    let held: Vec<_> = game.side(seat).on_board().collect();
    let on_board = match held[..] {
        [] => "none on the board".to_owned(),
        [square] => format!("a piece on {square}"),
        _ => format!("pieces on {}", list(held, "and")),
    };
    let (waiting, home) = (game.count(seat, Square::WAITING), game.home(seat));
    who.does(&format!("[have] {waiting} waiting, {on_board}, and {home} home."))
}

/// The board with each side's name beside it, or the same in words.
pub fn portrait(game: &Ur, [near, guide]: [Seat; 2], names: &Both<Who>, glyphs: Glyphs) -> Passage {
    let mut rows = sketch(Scale::Flat.size(), glyphs, |canvas: &mut Canvas, area| {
        Board::fitting(area, near, game.rules).guided_by(guide).draw(canvas, game);
    });
    for (first, seat) in [(0, near.other()), (5, near)] {
        let (waiting, home) = (game.count(seat, Square::WAITING), game.home(seat));
        let name = format!("  {} {}", picture::mark(seat, glyphs), names[seat].label());
        let lines = [name, format!("    {waiting} waiting, {home} home")];
        rows.iter_mut().skip(first).zip(lines).for_each(|(row, line)| row.push_str(&line));
    }
    Passage::picture(rows, SEATS.map(|seat| whereabouts(game, seat, &names[seat])).join(" "))
}

fn margin(cx: &TextContext<Ur>, loser: Seat) -> String {
    let side = cx.view.side(loser);
    let pieces = count(side.left().into(), "piece");
    let squares = count(cx.view.distance(loser) as usize, "square");
    cx.who(loser).does(&format!("had {pieces} and {squares} still to go."))
}

fn throw_chart(cx: &TextContext<Ur>, tallies: &Both<Tally>) -> Passage {
    let rules = cx.view.rules;
    let rows = sketch(throws::SIZE, cx.audience.glyphs, |canvas, area| {
        throws::draw(canvas, area, rules, tallies, &cx.audience.roster);
    });
    let spoken = |seat: Seat| {
        let counts = tallies[seat].against_odds(rules).map(|(throw, times, expected)| {
            format!(
                "{} {} ({expected:.1} expected)",
                words::heads(rules, throw),
                count(times, "time")
            )
        });
        cx.who(seat).does(&format!("threw {}.", list(counts, "and")))
    };
    Passage::picture(rows, SEATS.map(spoken).join(" "))
}
