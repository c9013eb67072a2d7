//! Each player's throws, beside what fair coins would give.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{mark, tone};
use crate::art::{Canvas, PLAIN, Tone, centred};
use crate::engine::Seat;
use crate::games::ur::rule_set::Rules;
use crate::games::ur::rules::{Both, SEATS};
use crate::games::ur::tally::Tally;
use crate::playable::Roster;

pub const SIZE: (u16, u16) = (2 * WIDTH + GAP, 7);
const WIDTH: u16 = 35;
const GAP: u16 = 4;
const BAR: u16 = 15;

pub fn draw(canvas: &mut Canvas, area: Rect, rules: Rules, tallies: &Both<Tally>, roster: &Roster) {
    let area = centred(area, SIZE.0, SIZE.1);
    let counts = tallies.0.iter().flat_map(|tally| tally.against_odds(rules));
    let most = counts.map(|(_, count, expected)| expected.max(count as f32)).fold(1.0, f32::max);
    for (seat, x) in SEATS.into_iter().zip([area.x, area.x + WIDTH + GAP]) {
        let chart = Rect { x, width: WIDTH, ..area }.intersection(area);
        let title = format!("{} {}", mark(seat, canvas.theme.glyphs), roster.who(seat).label());
        canvas.put_within(chart, &title, canvas.theme.strong(tone(seat)));
        draw_bars(canvas, chart, rules, seat, &tallies[seat], most);
    }
}

fn draw_bars(canvas: &mut Canvas, chart: Rect, rules: Rules, seat: Seat, tally: &Tally, most: f32) {
    let (theme, mut lines) = (canvas.theme, chart.rows().skip(1));
    let length = |count: f32| (count / most * f32::from(BAR)).round() as u16;
    if let Some(line) = lines.next() {
        let least = rules.throws().map(|(_, chance)| chance).fold(1.0, f32::min);
        let odds: Vec<_> = rules.throws().map(|(_, chance)| (chance / least).to_string()).collect();
        let first = if rules.no_heads == 0 { "heads" } else { "steps" };
        canvas.put_within(
            line,
            &format!("{first} thrown expected ({})", odds.join(":")),
            theme.ink(Tone::Grey),
        );
    }
    for (line, (throw, count, expected)) in lines.zip(tally.against_odds(rules)) {
        let figures = format!("{:>3} {count:>7} {expected:>6.1} ", throw.steps());
        let x = canvas.put_within(line, &figures, PLAIN);
        let bar = canvas.pick("■", "#").repeat(length(count as f32).into());
        canvas.put(x, line.y, &bar, theme.ink(tone(seat)));
        canvas.put(x + length(expected), line.y, "│", PLAIN.fg(Color::Reset));
    }
}
