//! What the table shows of the player's choices: what can be played, what is chosen, and where it
//! would go. Each mark has a colour and a sign, so that it is seen without colour too.

use ratatui::layout::Rect;

use super::input::Choosing;
use super::layout::{Layout, Spot};
use super::offers::{self, Buttons, Held, Offer, Target, plain_choice};
use super::people::{FELT, PAPER};
use crate::art::{BOLD, Canvas, Tone, ink};
use crate::cards::PileId;

const CURSOR_PAPER: u8 = 228;
const HELD_PAPER: u8 = 153;
const DESTINATION_PAPER: u8 = 157;
/// For an empty place.
const LIT_FELT: u8 = 34;
const SIGN: u8 = 22;

#[derive(Default)]
pub struct Marks {
    playable: Vec<Spot>,
    /// The cards that would go with the one under the cursor, or that have been picked up.
    chosen: Vec<Spot>,
    is_held: bool,
    set_aside: Vec<Spot>,
    destinations: Vec<PileId>,
    cursor: Option<(Rect, Target)>,
    buttons: Vec<String>,
}

impl Marks {
    pub fn of(offers: &[Offer], choosing: &Choosing, hint: Option<&str>, layout: &Layout) -> Self {
        let dragged =
            choosing.drag.filter(|drag| drag.has_moved()).map(|drag| Held::Card(drag.spot));
        let held = dragged.or(choosing.held);
        let targets = offers::targets(offers, held, layout);
        let cursor = choosing.cursor(&targets).filter(|_| dragged.is_none());
        let under_cursor = match cursor {
            Some((_, Target::Card(spot))) => Some(Held::Card(spot)),
            _ => None,
        };
        let is_open = |offer: &&Offer| held.or(under_cursor).is_some_and(|it| offer.starts_on(it));
        let open: Vec<&Offer> = offers.iter().filter(is_open).collect();
        let hinted = open.iter().find(|offer| Some(&*offer.line) == hint).copied();
        let previewed = if held.is_some() {
            open.clone()
        } else {
            Vec::from_iter(hinted.or(plain_choice(&open)))
        };
        let spots = |offer: &Offer| {
            let (pile, carried) = (offer.start().map(|start| start.pile), offer.carried.clone());
            carried.into_iter().filter_map(move |index| Some(Spot { pile: pile?, index }))
        };
        let is_a_draw = |offer: &Offer| offer.start().is_some_and(|it| it.pile == PileId::Stock);
        let is_playable = |spot: &Spot| offers.iter().any(|it| it.starts_on(Held::Card(*spot)));
        let button =
            |(_, target)| if let Target::Button(line) = target { Some(line) } else { None };
        Self {
            playable: offers.iter().flat_map(spots).filter(is_playable).collect(),
            chosen: open.iter().copied().flat_map(spots).collect(),
            is_held: held.is_some(),
            set_aside: choosing.set_aside.spots(offers),
            destinations: previewed
                .into_iter()
                .filter(|it| !is_a_draw(it))
                .filter_map(Offer::to)
                .collect(),
            buttons: targets.into_iter().filter_map(button).collect(),
            cursor,
        }
    }

    pub fn is_playable(&self, spot: Spot) -> bool {
        self.playable.contains(&spot)
    }

    pub fn is_chosen(&self, spot: Spot) -> bool {
        self.chosen.contains(&spot)
    }

    pub const fn has_buttons(&self) -> bool {
        !self.buttons.is_empty()
    }

    pub fn is_destination(&self, pile: PileId) -> bool {
        self.destinations.contains(&pile)
    }

    pub fn is_cursor(&self, target: &Target) -> bool {
        self.cursor.as_ref().is_some_and(|(_, cursor)| cursor == target)
    }

    /// Marks a card, or the outline of an empty pile. `is_top` if another could be put on it.
    pub fn draw(&self, canvas: &mut Canvas, spot: Spot, place: Rect, is_top: bool) {
        let is_destination =
            is_top && self.is_destination(spot.pile) && spot.pile.owner().is_none();
        let is_cursor = self.is_cursor(&Target::Card(spot))
            || is_top && self.is_cursor(&Target::Pile(spot.pile));
        let is_set_aside = self.set_aside.contains(&spot);
        let is_held = is_set_aside || self.is_held && self.is_chosen(spot);
        let papers = [
            (is_held, HELD_PAPER),
            (is_cursor || self.is_chosen(spot), CURSOR_PAPER),
            (is_destination, DESTINATION_PAPER),
        ];
        if let Some(paper) = first_that_applies(papers) {
            canvas.recolour(place, PAPER, paper);
            canvas.recolour(place, FELT, LIT_FELT);
        }
        // A card in a hand stands up instead, and one that shares its row has no room for signs.
        let has_room = spot.pile.owner().is_none() && place.height > 1;
        let sign = first_that_applies([
            (is_destination, canvas.pick("▼", "v")),
            (is_held, canvas.pick("◆", "#")),
            (self.is_playable(spot), canvas.pick("●", "*")),
        ]);
        if let Some(sign) = sign.filter(|_| has_room) {
            canvas.put(place.right() - 2, place.y, sign, ink(SIGN));
        }
        if is_set_aside {
            canvas.put(place.x, place.y + 1, "✓", canvas.theme.fill(Tone::Green));
        }
        if is_cursor {
            let x = if place.height > 1 { place.x } else { place.x.saturating_sub(1) };
            canvas.put(x, place.y, "▶", canvas.theme.fill(Tone::Yellow));
            canvas.set_focus(place.x + 1, place.y);
        }
    }

    pub fn draw_buttons(&self, canvas: &mut Canvas, row: Rect) {
        let lines: Vec<&str> = self.buttons.iter().map(String::as_str).collect();
        let Buttons { heading, places } = Buttons::of(&lines, row);
        canvas.put_within(heading.0, &heading.1, BOLD);
        for ((place, label), line) in places.into_iter().zip(&self.buttons) {
            if self.is_cursor(&Target::Button(line.clone())) {
                canvas.put_within(place, &label, canvas.theme.fill(Tone::Yellow));
                canvas.set_focus(place.x + 1, place.y);
            } else {
                canvas.put_within(place, &label, canvas.theme.paint(16, 151));
            }
        }
    }
}

fn first_that_applies<T>(choices: [(bool, T); 3]) -> Option<T> {
    choices.into_iter().find(|(applies, _)| *applies).map(|(_, choice)| choice)
}
