//! A review on the screen: one shot at a time on its heat map, beside a bar for every shot.

use ratatui::layout::Rect;

use super::board::Board;
use crate::art::{BOLD, Canvas, EIGHTHS, Hotspots, Input, PLAIN, Tone, centred};
use crate::engine::Direction;
use crate::games::sabre::Sabre;
use crate::games::sabre::chart::{Chart, Mark};
use crate::games::sabre::review::{Aim, Review};
use crate::games::sabre::sea::{self, Waters};
use crate::games::sabre::text::review_title;
use crate::playable::TextContext;

const PANEL: u16 = 44;
const GAP: u16 = 4;
/// The rows of the panel that aren't bars.
const WORDS: u16 = 11;
const MOST_BAR_ROWS: u16 = 8;

#[derive(Default)]
pub struct ReviewPage {
    /// From 0.
    shot: usize,
    bars: Hotspots<usize>,
}

impl ReviewPage {
    /// Whether the input was a way to choose a shot.
    pub fn input(&mut self, review: &Review, input: &Input) -> bool {
        let last = review.aims.len().saturating_sub(1);
        self.shot = match (input, input.direction()) {
            (Input::Click(at) | Input::Hover(at), _) => self.bars.at(*at).unwrap_or(self.shot),
            (Input::Home, _) => 0,
            (Input::End, _) => last,
            (Input::Scroll(Direction::Up), _) | (_, Some(Direction::Left | Direction::Up)) => {
                self.shot.saturating_sub(1)
            }
            (Input::Scroll(_), _) | (_, Some(_)) => last.min(self.shot + 1),
            _ if input.acts() => {
                let worst = review.worst();
                let mut later = worst.iter().skip_while(|&&shot| shot != self.shot).skip(1);
                later.next().or(worst.first()).copied().unwrap_or(self.shot)
            }
            _ => return false,
        };
        true
    }

    pub fn draw(
        &mut self,
        review: &Review,
        cx: &TextContext<Sabre>,
        canvas: &mut Canvas,
        area: Rect,
    ) {
        let Some(aim) = review.aims.get(self.shot) else { return };
        let (scale, place) = Board::fit(area, |(width, height)| (width + GAP + PANEL, height + 2));
        let board = Board::framed(place.x, place.y, scale);
        let chart = Chart::new(None, &review.shots[..aim.reported], cx.view.navy);
        board.frame(canvas, false, Some(aim.spot));
        board.paint(canvas, &chart, Waters::NONE);
        board.shade(canvas, chart.marked(Mark::Water), &aim.odds);
        board.star(canvas, aim.best);
        board.sight(canvas, aim.spot, Mark::Water);
        let key = "brighter: likelier";
        canvas.centre(board.cells, board.cells.bottom() + 1, key, canvas.theme.ink(Tone::Grey));

        let beside = Rect { x: board.cells.right() + GAP, width: PANEL, ..area };
        let panel = centred(beside, PANEL, WORDS + MOST_BAR_ROWS).intersection(area);
        let bars = Rect { y: panel.y + 7, height: panel.height.saturating_sub(WORDS), ..panel };
        canvas.put_within(panel, &review_title(cx, review), BOLD);
        self.draw_words(review, aim, canvas, panel);
        self.draw_bars(review, canvas, bars);
        canvas.rows(panel.x, bars.bottom() + 2, &review.verdict(), PLAIN);
    }

    fn draw_words(&self, review: &Review, aim: &Aim, canvas: &mut Canvas, Rect { x, y, .. }: Rect) {
        let theme = canvas.theme;
        let chance = |spot| {
            format!("{:<3} {:>3}% chance", sea::cell(spot).to_string(), aim.odds.percent(spot))
        };
        let result = if review.shots[self.shot].is_hit() { "hit" } else { "missed" };
        let fired = format!("[] Shot {:<3} {}, and {result}", self.shot + 1, chance(aim.spot));
        canvas.put(x, y + 2, &fired, theme.strong(Tone::Yellow));
        canvas.put(x, y + 3, &format!("★  Best     {}", chance(aim.best)), PLAIN);
        let words = match aim.quality() {
            _ if aim.spot == aim.best => "✓ The best shot there was.",
            _ if aim.is_good() => "✓ As good as the best.",
            ..=0.0 => "✗ No ship could have been there.",
            ..0.5 => "✗ Under half the best chance.",
            _ => "· A fair shot, but there was a better.",
        };
        canvas.put(x, y + 5, words, theme.strong(tone(aim)));
    }

    /// A full bar is the best shot. A long battle's bars scroll to the chosen one.
    fn draw_bars(&mut self, review: &Review, canvas: &mut Canvas, area: Rect) {
        let (theme, room) = (canvas.theme, usize::from(area.width));
        let first = self.shot.saturating_sub(room / 2).min(review.aims.len().saturating_sub(room));
        self.bars.clear();
        for (column, (shot, aim)) in area.columns().zip(review.aims.iter().enumerate().skip(first))
        {
            let eighths = ((aim.quality() * f64::from(8 * area.height)) as usize).max(1);
            let style = if shot == self.shot { BOLD } else { theme.ink(tone(aim)) };
            for (level, cell) in column.rows().rev().enumerate() {
                let filled = eighths.saturating_sub(8 * level).min(8);
                let glyph = canvas.pick(EIGHTHS[filled], [" ", ".", "|"][filled.div_ceil(4)]);
                canvas.put(cell.x, cell.y, glyph, style);
            }
            let foot = match review.shots[shot].is_hit() {
                _ if shot == self.shot => "▲",
                true => "x",
                false => "·",
            };
            canvas.put(column.x, column.bottom(), foot, PLAIN);
            self.bars.add(Rect { height: column.height + 1, ..column }, shot);
        }
    }
}

fn tone(aim: &Aim) -> Tone {
    match aim.quality() {
        _ if aim.is_good() => Tone::Green,
        ..0.5 => Tone::Red,
        _ => Tone::Yellow,
    }
}
