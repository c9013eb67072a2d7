//! Choosing among things on a screen, with the arrows or the mouse.

use ratatui::layout::{Position, Rect};

use crate::engine::Direction;

/// Where things were last drawn, so that clicks and arrows can find them.
#[derive(Clone, Debug)]
pub struct Hotspots<T>(Vec<(Rect, T)>);

impl<T> Default for Hotspots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + PartialEq> Hotspots<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, thing: T) {
        self.0.push((area, thing));
    }

    /// What was drawn last under the mouse.
    pub fn at(&self, position: Position) -> Option<T> {
        self.0
            .iter()
            .rev()
            .find(|(area, _)| area.contains(position))
            .map(|(_, thing)| thing.clone())
    }

    /// What an arrow leads to from `from`, judged by where things are on the screen.
    pub fn toward(&self, from: &T, direction: Direction) -> Option<T> {
        // Doubled to stay whole, and rows doubled again because a row is two columns tall.
        let middle = |area: &Rect| {
            (i32::from(2 * area.x + area.width), 2 * i32::from(2 * area.y + area.height))
        };
        let (start, _) = self.0.iter().find(|(_, thing)| thing == from)?;
        let places = self.0.iter().map(|(area, thing)| (middle(area), thing));
        nearest(middle(start), direction, places).cloned()
    }
}

/// The closest thing that lies in `direction`, with a strong liking for straight ahead.
pub fn nearest<T>(
    from: (i32, i32),
    direction: Direction,
    places: impl IntoIterator<Item = ((i32, i32), T)>,
) -> Option<T> {
    let (across, down) = direction.step();
    let (across, down) = (i32::from(across), i32::from(down));
    let ranked = places.into_iter().filter_map(|((x, y), thing)| {
        let (x, y) = (x - from.0, y - from.1);
        let (ahead, aside) = (x * across + y * down, (x * down + y * across).abs());
        (ahead > 0).then_some(((aside > 0, ahead + 2 * aside), thing))
    });
    ranked.min_by_key(|(distance, _)| *distance).map(|(_, thing)| thing)
}

/// The next place in a list of `count`, going round at the ends. Up and left go back.
pub fn wrapped_step(place: usize, count: usize, direction: Direction) -> usize {
    let step = match direction {
        Direction::Up | Direction::Left => count.saturating_sub(1),
        Direction::Down | Direction::Right => 1,
    };
    (place + step) % count.max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_crosses_a_gap_rather_than_leave_its_row() {
        let places = [((3, 0), "far"), ((1, 1), "diagonal"), ((-1, 0), "behind")];
        assert_eq!(nearest((0, 0), Direction::Right, places), Some("far"));
        assert_eq!(nearest((0, 0), Direction::Down, places), Some("diagonal"));
        assert_eq!(nearest((0, 0), Direction::Up, places), None);
    }
}
