//! A figure over time, as a line.

use ratatui::layout::Rect;

use super::{BOLD, Canvas, Tone, mix};

/// The columns that the scale takes.
const MARGIN: u16 = 6;

pub struct Trend {
    pub title: &'static str,
    /// The oldest first.
    pub values: Vec<f64>,
    /// What follows a number.
    pub unit: &'static str,
    pub tone: Tone,
}

impl Trend {
    fn words_for(&self, value: f64) -> String {
        format!("{value:.0}{}", self.unit)
    }

    pub fn words(&self) -> String {
        let ends = [self.values.first(), self.values.last()];
        let [first, last] = ends.map(|value| self.words_for(value.copied().unwrap_or(0.0)));
        format!("{} has gone from {first} to {last}.", self.title)
    }

    /// One for each column: means where there are more values than that, and steps between them where fewer.
    fn columns(&self, width: usize) -> Vec<f64> {
        let (values, count) = (&self.values, self.values.len());
        let at = |column: usize| {
            let share = &values[column * count / width..(column + 1) * count / width];
            if count >= width {
                return share.iter().sum::<f64>() / share.len() as f64;
            }
            let place = (column * (count - 1)) as f64 / (width - 1) as f64;
            let (before, after) = (values[place as usize], values[place.ceil() as usize]);
            before + (after - before) * place.fract()
        };
        (0..width).filter(|_| count > 0).map(at).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, Some(&latest)) = (canvas.theme, self.values.last()) else { return };
        let x = canvas.put(area.x + MARGIN, area.y, self.title, BOLD);
        canvas.put(x + 1, area.y, &self.words_for(latest), theme.strong(self.tone));
        let plot = Rect::new(
            area.x + MARGIN,
            area.y + 1,
            area.width.saturating_sub(MARGIN),
            area.height.saturating_sub(1),
        );
        let columns = self.columns(plot.width.into());
        let least = columns.iter().copied().fold(latest, f64::min).floor() - 1.0;
        let most = columns.iter().copied().fold(latest, f64::max).ceil() + 1.0;
        let grey = theme.ink(Tone::Grey);
        canvas.cover(Rect { x: plot.x - 1, width: 1, ..plot }, "│", grey);
        for (y, value) in [(plot.y, most), (plot.bottom().saturating_sub(1), least.max(0.0))] {
            canvas.right(plot.x, y, &format!("{value:.0} ┤"), grey);
        }
        // Each row has an upper and a lower half.
        let half = |value: &f64| {
            mix(0, (2 * plot.height).saturating_sub(1), ((most - value) / (most - least)) as f32)
                as u16
        };
        let halves: Vec<u16> = columns.iter().map(half).collect();
        for (column, (&before, &now)) in
            plot.columns().zip(halves.iter().take(1).chain(&halves).zip(&halves))
        {
            let (top, bottom) = (before.min(now), before.max(now));
            for row in top / 2..=bottom / 2 {
                let glyph = match (2 * row >= top, 2 * row < bottom) {
                    (true, true) => canvas.pick("█", "|"),
                    (true, false) => canvas.pick("▀", "'"),
                    (false, _) => canvas.pick("▄", "."),
                };
                canvas.put(column.x, plot.y + row, glyph, theme.ink(self.tone));
            }
        }
    }
}

#[test]
fn many_values_are_averaged_and_few_are_joined() {
    let columns = |values: &[f64], width| {
        Trend { title: "", values: values.into(), unit: "", tone: Tone::Red }.columns(width)
    };
    assert_eq!(columns(&[1.0, 3.0, 5.0, 9.0], 2), [2.0, 7.0]);
    assert_eq!(columns(&[0.0, 8.0], 5), [0.0, 2.0, 4.0, 6.0, 8.0]);
    assert_eq!(columns(&[7.0], 3), [7.0; 3]);
}
