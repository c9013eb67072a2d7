//! The chart on the result screen.

use ratatui::layout::{Constraint, Layout, Rect};

use super::super::moves::Millis;
use super::super::tally::Tally;
use crate::art::{BOLD, Canvas, PLAIN, Tone, centred};

/// The columns that each slap takes.
const PITCH: u16 = 5;

/// A chart for each person at this keyboard, side by side and to one scale. Each is named if there are several.
pub fn draw_charts(canvas: &mut Canvas, area: Rect, tallies: &[(String, Tally)]) {
    let (area, theme) = (centred(area, area.width, area.height.min(14)), canvas.theme);
    let has_names = tallies.len() > 1;
    let charts = Rect { height: area.height.saturating_sub(2 + u16::from(has_names)), ..area };
    let places =
        Layout::horizontal(tallies.iter().map(|_| Constraint::Fill(1))).spacing(2).split(charts);
    let most = places.iter().map(|place| usize::from(place.width / PITCH)).min().unwrap_or(0);
    let slowest = tallies.iter().map(|(_, tally)| tally.latest(most).1).max().unwrap_or(1);
    for ((name, tally), &place) in tallies.iter().zip(places.iter()) {
        draw_chart(canvas, place, tally.latest(most).0, slowest);
        if has_names {
            canvas.centre(place, charts.bottom(), name, BOLD);
        }
    }
    let legend = "ms for each good slap: █ won, ░ too late";
    let legend =
        canvas.centre(area, area.bottom().saturating_sub(2), legend, theme.ink(Tone::Grey));
    canvas.put(legend.x + 23, legend.y, "█", theme.ink(Tone::Green));
    canvas.put(legend.x + 30, legend.y, "░", theme.ink(Tone::Red));
}

/// A column for each good slap: the lower, the quicker.
fn draw_chart(canvas: &mut Canvas, area: Rect, latest: &[(Millis, bool)], slowest: u32) {
    let chart = centred(area, PITCH * latest.len() as u16, area.height);
    let (theme, floor) = (canvas.theme, chart.bottom().saturating_sub(1));
    for (&(time, won), x) in latest.iter().zip((chart.x..).step_by(PITCH.into())) {
        let height =
            (time.0.saturating_mul(chart.height.saturating_sub(1).into())).div_ceil(slowest) as u16;
        let (bar, tone) =
            if won { ("████", Tone::Green) } else { ("░░░░", Tone::Red) };
        (0..height).for_each(|up| _ = canvas.put(x, floor - up, bar, theme.ink(tone)));
        canvas.centre(Rect { x, width: 4, ..chart }, floor - height, &time.0.to_string(), PLAIN);
    }
}
