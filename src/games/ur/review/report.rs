//! A review in words, with the pictures that go into a pipe.

use ratatui::layout::Rect;

use super::{Mistake, NEGLIGIBLE, Review};
use crate::art::{BOLD, Canvas, PLAIN, sketch};
use crate::engine::Seat;
use crate::engine::grammar::{capitalised, count, list};
use crate::games::ur::picture::{Board, Scale};
use crate::games::ur::review::graph::Graph;
use crate::games::ur::rules::{Move, SEATS, Ur};
use crate::games::ur::words::{self, near, percent, points};
use crate::playable::{Passage, TextContext};

const WIDTH: u16 = 78;

pub fn passages(review: &Review, cx: &TextContext<Ur>) -> Vec<Passage> {
    let (near, glyphs) = (near(cx), cx.audience.glyphs);
    let graph = sketch((WIDTH, 12), glyphs, |canvas, area| {
        Graph { review, seat: near, chosen: None }.draw(canvas, area);
    });
    let mut passages =
        vec![Passage::Heading(title(cx)), Passage::picture(graph, course(review, near))];
    passages.push("".into());
    passages.extend(SEATS.map(|seat| performance(review, cx, seat).into()));
    passages.extend(["".into(), verdict(review, cx).into()]);
    if review.mistakes.is_empty() {
        passages.push("Neither player made a mistake.".into());
    }
    for (index, mistake) in review.mistakes.iter().enumerate() {
        let size = (WIDTH, Scale::Tiny.size().1 + 2);
        let boards = sketch(size, glyphs, |canvas, area| {
            compare(
                canvas,
                area,
                mistake,
                near,
                &[("Played", mistake.played), ("Best", mistake.best)],
            );
        });
        let charge = Passage::Heading(charge(mistake, index, cx));
        passages.extend(["".into(), charge, Passage::picture(boards, alternatives(mistake))]);
    }
    passages
}

pub fn title(cx: &TextContext<Ur>) -> String {
    format!("{} chance of winning", capitalised(&cx.who(near(cx)).possessive()))
}

/// The graph in words.
fn course(review: &Review, seat: Seat) -> String {
    let mut turns: Vec<_> = (0..=8).map(|eighth| review.turns() * eighth / 8).collect();
    turns.dedup();
    let point = |turn| match percent(review.chance(seat, turn)) {
        chance if turn == 0 => format!("{chance} at the start"),
        chance => format!("{chance} after turn {turn}"),
    };
    format!("It was {}.", list(turns.into_iter().map(point), "and"))
}

fn performance(review: &Review, cx: &TextContext<Ur>, seat: Seat) -> String {
    let play = &review.players[seat];
    let (name, luck) = (cx.who(seat).label().to_owned(), points(play.luck));
    if play.decisions == 0 {
        return format!("{name}: no decisions to make. Luck {luck} points.");
    }
    format!(
        "{name}: accuracy {}, with the best move in {} of {}. Luck {luck} points, mistakes {}.",
        percent(play.accuracy()),
        play.best_moves,
        count(play.decisions, "decision"),
        points(-play.errors),
    )
}

/// How much was luck and how much skill, for the winner if there is one.
pub fn verdict(review: &Review, cx: &TextContext<Ur>) -> String {
    let seat = cx.view.winner().unwrap_or(near(cx));
    let (luck, skill) = (review.luck(seat), review.skill(seat));
    let [start, end] = [0, review.turns()].map(|turn| percent(review.chance(seat, turn)));
    let story = format!(
        "went from {start} to {end}: {} points by luck and {} by skill.",
        points(luck),
        points(skill)
    );
    let lucky = (100.0 * review.share_of_luck()).round();
    format!(
        "{} The game was {lucky}% luck and {}% skill.",
        cx.who(seat).does(&story),
        100.0 - lucky
    )
}

pub fn charge(mistake: &Mistake, index: usize, cx: &TextContext<Ur>) -> String {
    let (game, cost) = (&mistake.before, gap(mistake.cost()));
    let occasion = game.roll.map_or("on a rosette".to_owned(), |throw| {
        format!("with {}", words::heads(game.rules, throw))
    });
    let who = cx.who(game.turn);
    format!(
        "Mistake {}, turn {}: {} lost {cost} points {occasion}",
        Review::letter(index),
        mistake.turn,
        who.name()
    )
}

/// A difference between two chances, in points.
fn gap(difference: f32) -> String {
    let points = 100.0 * difference.abs();
    if points < 0.095 { format!("{points:.2}") } else { format!("{points:.1}") }
}

/// How a second try compares with the first, and with the best.
pub fn second_try(mistake: &Mistake, (mv, chance): (Move, f32)) -> String {
    let (gain, short) = (chance - mistake.played.1, gap(mistake.best.1 - chance));
    if mistake.best.1 - chance <= NEGLIGIBLE {
        format!("That is the best move! It wins back {} points.", gap(gain))
    } else if mv == mistake.played.0 {
        format!("The same move again: {short} points short of the best.")
    } else if gain > 0.0 {
        format!("Better by {} points, but {short} short of the best.", gap(gain))
    } else {
        format!("Worse by {} points, and {short} short of the best.", gap(gain))
    }
}

fn alternatives(mistake: &Mistake) -> String {
    let say =
        |(mv, chance)| format!("{}, for {}", words::action(&mistake.before, mv), percent(chance));
    format!("Played: {}. Best: {}.", say(mistake.played), say(mistake.best))
}

/// Up to two moves side by side, each on a board with two rows of words under it.
pub fn compare(
    canvas: &mut Canvas,
    area: Rect,
    mistake: &Mistake,
    near: Seat,
    moves: &[(&str, (Move, f32))],
) {
    let (width, height) = (area.width / 2, area.height.saturating_sub(2));
    for (&(name, (mv, chance)), x) in moves.iter().zip([area.x, area.x + width]) {
        let half = Rect { x, width, height, ..area };
        let board = Board::fitting(half, near, mistake.before.rules).guided_by(mistake.before.turn);
        board.draw(canvas, &mistake.before);
        board.preview(canvas, &mistake.before, mv);
        let y = board.area.bottom();
        canvas.centre(half, y, &format!("{name}: {mv}, for {}", percent(chance)), BOLD);
        canvas.centre(half, y + 1, &words::action(&mistake.before, mv), PLAIN);
    }
}
