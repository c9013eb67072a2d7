//! A review on the screen: the graph, and under it the figures or one of the mistakes.

use std::collections::BTreeMap;

use ratatui::layout::{Margin, Rect};

use super::{Mistake, Play, Review, report};
use crate::art::{BOLD, Border, Canvas, Hotspots, Input, PLAIN, Tone, centred};
use crate::engine::Direction;
use crate::games::ur::keys;
use crate::games::ur::picture::{self, Scale};
use crate::games::ur::question::Question;
use crate::games::ur::review::graph::Graph;
use crate::games::ur::rules::{Move, SEATS, Ur};
use crate::games::ur::words::{near, percent, points};
use crate::playable::{Command, TextContext};

#[derive(Default)]
pub struct Pages {
    /// 0 for the figures, and otherwise the number of a mistake.
    page: usize,
    marks: Hotspots<usize>,
    /// By page, the player's own mistakes whose best move is on show, and their second try if any.
    answered: BTreeMap<usize, Option<(Move, f32)>>,
    retry: Option<Question>,
}

impl Pages {
    pub fn caption(&self, review: &Review) -> String {
        format!("review · page {} of {}", self.page + 1, review.mistakes.len() + 1)
    }

    pub fn is_retrying(&self) -> bool {
        self.retry.is_some()
    }

    /// This page's mistake, if somebody at this keyboard made it.
    fn own_mistake<'a>(&self, review: &'a Review, cx: &TextContext<Ur>) -> Option<&'a Mistake> {
        let mistake = review.mistakes.get(self.page.checked_sub(1)?)?;
        cx.audience.roster.local.contains(&mistake.before.turn).then_some(mistake)
    }

    pub fn keys(&self, review: &Review, cx: &TextContext<Ur>) -> Vec<Command> {
        match self.own_mistake(review, cx) {
            _ if self.is_retrying() => vec![keys::CHOOSE, keys::CONFIRM, keys::BACK],
            None => vec![keys::PAGES, keys::BACK],
            Some(_) if self.answered.contains_key(&self.page) => {
                vec![keys::PAGES, keys::TRY_AGAIN, keys::BACK]
            }
            Some(_) => vec![keys::PAGES, keys::TRY_AGAIN, keys::SHOW_BEST, keys::BACK],
        }
    }

    /// Whether the review had a use for the input.
    pub fn input(&mut self, review: &Review, cx: &TextContext<Ur>, input: &Input) -> bool {
        let mistake = self.own_mistake(review, cx);
        match (&mut self.retry, input, mistake) {
            (_, Input::Char('?' | ':'), _) => return false,
            (Some(_), Input::Esc, _) => self.retry = None,
            (Some(retry), ..) => {
                if let Some(tried) = retry.input(input).and_then(|mv| mistake?.instead(mv)) {
                    self.answered.insert(self.page, Some(tried));
                    self.retry = None;
                }
            }
            (None, Input::Enter, Some(mistake)) => {
                self.retry = Some(Question::new(&mistake.before, Some(mistake.played.0)))
            }
            (None, Input::Char('b'), Some(_)) => _ = self.answered.entry(self.page).or_default(),
            _ => return self.turn(review, input),
        }
        true
    }

    fn turn(&mut self, review: &Review, input: &Input) -> bool {
        let count = review.mistakes.len() + 1;
        let (next, previous) = ((self.page + 1) % count, (self.page + count - 1) % count);
        self.page = match (input, input.direction()) {
            (Input::Click(at), _) => self.marks.at(*at).unwrap_or(next),
            (Input::BackTab | Input::PageUp | Input::Scroll(Direction::Up), _) => previous,
            (Input::Tab | Input::PageDown | Input::Scroll(_), _) => next,
            (_, Some(Direction::Left | Direction::Up)) => previous,
            (_, Some(_)) => next,
            _ if input.acts() => next,
            _ => return false,
        };
        true
    }

    pub fn draw(&mut self, review: &Review, cx: &TextContext<Ur>, canvas: &mut Canvas, area: Rect) {
        if let Some(retry) = &mut self.retry {
            return retry.draw("What would you do now?", near(cx), canvas, area);
        }
        let (wide, tall) = Scale::Medium.size();
        let is_roomy = area.width >= 2 * wide + 4 && area.height >= 2 * tall + 4;
        let below = 3 + if is_roomy { tall } else { Scale::Tiny.size().1 };
        let area = centred(area, 150, below + 23).inner(Margin::new(1, 0));
        let gap = u16::from(area.height > 24);
        let graph_height = area.height.saturating_sub(below + gap + 1) / 2 * 2;
        let graph = Rect { y: area.y + 1, height: graph_height, ..area };
        let rest = Rect { y: graph.bottom() + gap, height: below, ..area }.intersection(area);

        canvas.centre(area, area.y, &report::title(cx), BOLD);
        let chosen = self.page.checked_sub(1);
        let marks = Graph { review, seat: near(cx), chosen }.draw(canvas, graph);
        self.marks.clear();
        for (index, mark) in marks.into_iter().enumerate().rev() {
            self.marks.add(Rect { y: graph.y, height: graph.height, ..mark }, index + 1);
        }
        canvas.set_focus(rest.x, rest.y);
        match chosen.and_then(|index| Some((index, review.mistakes.get(index)?))) {
            Some((index, mistake)) => {
                let headline = match self.answered.get(&self.page) {
                    Some(&Some(tried)) => report::second_try(mistake, tried),
                    _ => report::charge(mistake, index, cx),
                };
                canvas.centre(
                    rest,
                    rest.y,
                    &headline,
                    canvas.theme.strong(picture::tone(mistake.before.turn)),
                );
                let boards = Rect { y: rest.y + 1, height: rest.height.saturating_sub(1), ..rest };
                let is_hidden = self.own_mistake(review, cx).is_some()
                    && !self.answered.contains_key(&self.page);
                let tried = self.answered.get(&self.page).copied().flatten();
                let first = tried.map_or(("Played", mistake.played), |tried| ("This time", tried));
                let moves = [first, ("Best", mistake.best)];
                report::compare(
                    canvas,
                    boards,
                    mistake,
                    near(cx),
                    &moves[..if is_hidden { 1 } else { 2 }],
                );
                if is_hidden {
                    draw_invitation(canvas, boards);
                }
            }
            None => draw_figures(review, cx, canvas, rest),
        }
    }
}

/// In the place of the best move, until the player has had a try.
fn draw_invitation(canvas: &mut Canvas, boards: Rect) {
    let half = Rect { x: boards.x + boards.width / 2, width: boards.width / 2, ..boards };
    let place = centred(Rect { height: half.height.saturating_sub(2), ..half }, 33, 7);
    let inside = canvas.border(place, Border::Round, canvas.theme.ink(Tone::Grey));
    canvas.centre(inside, inside.y + 1, "Can you find a better move?", BOLD);
    canvas.centre(inside, inside.y + 3, " Enter: try again ", canvas.theme.fill(Tone::Yellow));
}

fn draw_figures(review: &Review, cx: &TextContext<Ur>, canvas: &mut Canvas, area: Rect) {
    type Figure = (&'static str, fn(&Play) -> String);
    const FIGURES: [Figure; 4] = [
        ("Accuracy", |play| percent(play.accuracy())),
        ("Best moves", |play| format!("{} of {}", play.best_moves, play.decisions)),
        ("Points from throws", |play| points(play.luck)),
        ("Points from mistakes", |play| points(-play.errors)),
    ];
    let (theme, table) = (canvas.theme, centred(Rect { height: 5, ..area }, 68, 5));
    for (y, (label, _)) in (table.y + 1..).zip(FIGURES) {
        canvas.put(table.x, y, label, theme.ink(Tone::Grey));
    }
    for (seat, x) in SEATS.into_iter().zip([table.x + 22, table.x + 45]) {
        let column = Rect { x, width: 23, ..table };
        let name = format!("{} {}", picture::mark(seat, theme.glyphs), cx.who(seat).label());
        canvas.centre(column, table.y, &name, theme.strong(picture::tone(seat)));
        for (y, (_, figure)) in (table.y + 1..).zip(FIGURES) {
            canvas.centre(column, y, &figure(&review.players[seat]), PLAIN);
        }
    }
    let y = table.bottom() + 1;
    let left = canvas.put(table.x, y, "luck ", theme.strong(Tone::Yellow));
    let right = canvas.right(table.right(), y, " skill", theme.ink(Tone::Grey));
    let bar = Rect::new(left, y, right.saturating_sub(left), 1);
    canvas.gauge(bar, review.share_of_luck().into(), Tone::Yellow);
    let words = Rect { y: y + 1, height: 3, ..table }.intersection(area);
    canvas.centred_paragraph(words, &report::verdict(review, cx), PLAIN);
}
