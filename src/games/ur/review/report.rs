//! A review in words, with the pictures that go into a pipe.

use ratatui::layout::Rect;

use super::{Mistake, Review};
use crate::art::{BOLD, Canvas, PLAIN};
use crate::cabinet::{Passage, TextContext};
use crate::engine::Seat;
use crate::engine::grammar::{capitalised, count, list};
use crate::games::ur::picture::graph::Graph;
use crate::games::ur::picture::{self, Board, Scale};
use crate::games::ur::rules::{SEATS, Ur};
use crate::games::ur::words::near;
use crate::games::ur::words::{self, percent, points};

const WIDTH: u16 = 78;

pub fn passages(review: &Review, cx: &TextContext<Ur>) -> Vec<Passage> {
    let (near, glyphs) = (near(cx), cx.audience.glyphs);
    let graph = picture::sketch((WIDTH, 12), glyphs, |canvas, area| {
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
        let boards =
            picture::sketch(size, glyphs, |canvas, area| compare(canvas, area, mistake, near));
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
    let (game, cost) = (&mistake.before, 100.0 * mistake.cost());
    let occasion = game
        .roll
        .map_or("on a rosette".to_owned(), |throw| format!("with {}", words::heads(throw)));
    let who = cx.who(game.turn);
    let cost = if cost < 0.095 { format!("{cost:.2}") } else { format!("{cost:.1}") };
    format!(
        "Mistake {}, turn {}: {} lost {cost} points {occasion}",
        Review::letter(index),
        mistake.turn,
        who.name()
    )
}

fn alternatives(mistake: &Mistake) -> String {
    let say =
        |(mv, chance)| format!("{}, for {}", words::action(&mistake.before, mv), percent(chance));
    format!("Played: {}. Best: {}.", say(mistake.played), say(mistake.best))
}

/// The move that was played beside the best, each on a board with two rows of words under it.
pub fn compare(canvas: &mut Canvas, area: Rect, mistake: &Mistake, near: Seat) {
    let (width, height) = (area.width / 2, area.height.saturating_sub(2));
    let sides = [("Played", mistake.played, area.x), ("Best", mistake.best, area.x + width)];
    for (name, (mv, chance), x) in sides {
        let half = Rect { x, width, height, ..area };
        let board = Board::fitting(half, near);
        board.draw(canvas, &mistake.before);
        board.preview(canvas, &mistake.before, mv);
        let y = board.area.bottom();
        canvas.centre(half, y, &format!("{name}: {mv}, for {}", percent(chance)), BOLD);
        canvas.centre(half, y + 1, &words::action(&mistake.before, mv), PLAIN);
    }
}
