//! Moves that are made together, such as three cards passed on. Any can be put back until the last is chosen.

use super::layout::Spot;
use super::offers::Offer;
use crate::playable::Response;

/// The lines of those that have been chosen so far.
#[derive(Default)]
pub struct SetAside(Vec<String>);

impl SetAside {
    /// Keeps a line, or puts it back, or answers with all that were kept. A hint is followed at
    /// once, so that the next hint can take it into account.
    pub fn choose(&mut self, line: String, offers: &[Offer], hint: Option<&str>) -> Response {
        let offer = offers.iter().find(|offer| offer.line == line);
        let Some(gesture) = offer.and_then(|offer| offer.gesture) else {
            return Response::Line(line);
        };
        let (was_kept, is_hinted) = (self.0.contains(&line), hint == Some(&line));
        self.0.retain(|kept| *kept != line && offers.iter().any(|offer| offer.line == *kept));
        self.0.truncate(gesture.together.saturating_sub(1));
        if was_kept && !is_hinted {
            return Response::Handled;
        }
        self.0.push(line);
        if self.0.len() < gesture.together && !is_hinted {
            return Response::Handled;
        }
        // "pass QS" and "pass AH" make "pass QS AH".
        let join = |all: String, next: String| {
            format!("{all} {}", next.split_once(' ').map_or(&*next, |(_, card)| card))
        };
        Response::Line(self.0.drain(..).reduce(join).unwrap_or_default())
    }

    pub fn spots(&self, offers: &[Offer]) -> Vec<Spot> {
        let kept = offers.iter().filter(|offer| self.0.contains(&offer.line));
        kept.filter_map(Offer::start).collect()
    }
}
