//! The table of a game for several: the viewer at the bottom, and the others round from there.

use ratatui::layout::{Margin, Rect};

use super::laid::{self, LaidCard};
use super::layout::{LaidPile, Layout};
use super::plate;
use crate::art::cards::Size;
use crate::art::{centred, fit};
use crate::cards::view::Piles;
use crate::cards::{Direction, Pile, PileId};
use crate::engine::Seat;
use crate::engine::cards::Face;

/// How large things are drawn.
#[derive(Clone, Copy)]
struct Scale {
    zoom: u16,
    middle: Size,
    hand: Size,
}

const SCALES: [Scale; 6] = [
    Scale { zoom: 1, middle: Size::Small, hand: Size::Small },
    Scale { zoom: 1, middle: Size::Small, hand: Size::Medium },
    Scale { zoom: 1, middle: Size::Medium, hand: Size::Medium },
    Scale { zoom: 2, middle: Size::Medium, hand: Size::Medium },
    Scale { zoom: 2, middle: Size::Medium, hand: Size::Large },
    Scale { zoom: 2, middle: Size::Large, hand: Size::Large },
];

impl Scale {
    /// The viewer's card in a trick lies this much lower than those of the seats opposite.
    const fn drop(self) -> u16 {
        self.middle.corner().1 + 1
    }

    /// The plates, the middle, the viewer's line, a row for cards to stand up in, and the hand.
    fn needs(self) -> (u16, u16) {
        let (plate_width, plate_height) = plate::size(self.zoom);
        let width = 2 * plate_width + plate_width.max(3 * (self.middle.width() + 2));
        (width, plate_height + self.middle.height() + self.drop() + 2 + self.hand.height())
    }
}

struct RoundTable<'a> {
    layout: Layout,
    scale: Scale,
    faces: &'a Piles,
    viewer: Seat,
    hand: Rect,
}

/// The other seats, from the viewer's left to their right.
pub fn others(viewer: Seat, seats: usize, direction: Direction) -> Vec<Seat> {
    let places = |at| if direction == Direction::Left { at } else { seats - at };
    (1..seats).map(|at| Seat::at((viewer.index() + places(at)) % seats)).collect()
}

pub fn lay_out(piles: &[Pile], faces: &Piles, viewer: Seat, others: &[Seat], felt: Rect) -> Layout {
    let (scale, _) = fit(felt, &SCALES, Scale::needs);
    let room = centred(felt, (scale.needs().0 * 5 / 4).max(78), scale.needs().1 * 5 / 4);
    let (width, height) = plate::size(scale.zoom);
    let hand_top = room.bottom().saturating_sub(scale.hand.height());
    let own_line = Rect { y: hand_top.saturating_sub(2), height: 1, ..room };
    let between =
        Rect { y: room.y + height, height: own_line.y.saturating_sub(room.y + height), ..room };
    let side = if others.len() > 1 { width } else { 0 };
    let middle =
        centred(between, room.width.saturating_sub(2 * side), scale.middle.height() + scale.drop());
    let plates = plates(others, room, between, (width, height));
    let layout = Layout { felt, plates, own_line, middle, ..Layout::default() };
    let hand = Rect { y: hand_top, height: scale.hand.height(), ..room }.inner(Margin::new(1, 0));
    let mut table = RoundTable { layout, scale, faces, viewer, hand };
    table.lay_shared(piles);
    let seats = others.iter().copied().chain([viewer]);
    for pile in seats.flat_map(|seat| piles.iter().filter(move |it| it.id.owner() == Some(seat))) {
        table.lay_owned(pile.id);
    }
    table.layout
}

/// With two others or more, the first and the last sit at the sides.
fn plates(
    others: &[Seat],
    room: Rect,
    between: Rect,
    (width, height): (u16, u16),
) -> Vec<(Seat, Rect)> {
    let at_the_side = |x| Rect { x, ..centred(between, width, height) };
    let (left, opposite, right) = match others {
        [left, opposite @ .., right] => (Some(*left), opposite, Some(*right)),
        _ => (None, others, None),
    };
    let share = room.width / opposite.len().max(1) as u16;
    let opposite = (0..).zip(opposite).map(|(at, &seat)| {
        (seat, centred(Rect::new(room.x + at * share, room.y, share, height), width, height))
    });
    let left = left.map(|seat| (seat, at_the_side(room.x)));
    let right = right.map(|seat| (seat, at_the_side(room.right().saturating_sub(width))));
    left.into_iter().chain(opposite).chain(right).collect()
}

impl<'a> RoundTable<'a> {
    fn faces(&self, pile: PileId) -> &'a [Face] {
        self.faces.get(&pile).map_or(&[], Vec::as_slice)
    }

    /// These lie in the middle. Where tricks need that, only a turned card shows, beside the hand.
    fn lay_shared(&mut self, piles: &[Pile]) {
        let has_tricks = piles.iter().any(|pile| matches!(pile.id, PileId::Played(_)));
        let (size, middle) = (self.scale.middle, self.layout.middle);
        let shared: Vec<PileId> =
            piles.iter().map(|pile| pile.id).filter(|id| id.owner().is_none()).collect();
        let pitch = size.width() + 3;
        let row = centred(middle, pitch * shared.len() as u16 - 3, size.height());
        for (id, x) in shared.into_iter().zip((row.x..).step_by(pitch.into())) {
            let home = Rect { x, width: size.width(), ..row };
            let pile = LaidPile { id, home, reach: home, size, has_outline: !has_tricks };
            match id {
                _ if !has_tricks => self.layout.lay_stack(pile, self.faces(id), 1),
                PileId::Turned => {
                    let home =
                        Rect { x: self.hand.x, y: self.hand.bottom() - size.height(), ..home };
                    self.hand.x += pitch;
                    self.hand.width = self.hand.width.saturating_sub(pitch);
                    self.layout.lay_stack(
                        LaidPile { home, reach: home, ..pile },
                        self.faces(id),
                        1,
                    );
                }
                _ => {
                    let home = centred(middle, size.width(), size.height());
                    self.layout.lay(LaidPile { home, reach: Rect::ZERO, ..pile }, 0, Vec::new());
                }
            }
        }
    }

    fn lay_owned(&mut self, id: PileId) {
        let (size, faces) = (self.scale.middle, self.faces(id));
        let plate = self.layout.plates.iter().position(|(seat, _)| Some(*seat) == id.owner());
        let seat_place = plate.map_or(self.hand, |at| self.layout.plates[at].1);
        let home = centred(seat_place, size.width(), size.height());
        let pile = LaidPile { id, home, reach: Rect::ZERO, size, has_outline: false };
        match id {
            PileId::Hand(seat) if seat == self.viewer => {
                let size = self.scale.hand;
                let cards = laid::fan(faces, size, self.hand, size.width() + 1);
                self.layout.lay(LaidPile { reach: self.hand, size, ..pile }, 0, cards);
            }
            PileId::Hand(_) => {
                self.layout.lay(LaidPile { reach: seat_place, ..pile }, 0, Vec::new())
            }
            PileId::Played(_) | PileId::Passed(_) => {
                let home = self.before(plate);
                let step = if plate.is_some() { 1 } else { size.corner().0 };
                let left =
                    home.x.saturating_sub(step * faces.len().saturating_sub(1).min(13) as u16 / 2);
                let card =
                    |(at, &face): (u16, _)| LaidCard::new(left + step * at, home.y, face, size);
                let cards = (0..13).zip(faces).map(card).collect();
                self.layout.lay(LaidPile { home, ..pile }, 0, cards);
            }
            _ => self.layout.lay(pile, 0, Vec::new()),
        }
    }

    /// The place for the card that a seat plays: by its plate, or else the viewer's.
    fn before(&self, plate: Option<usize>) -> Rect {
        let (middle, size) = (self.layout.middle, self.scale.middle);
        let card = Rect { y: middle.y, ..centred(middle, size.width(), size.height()) };
        let Some(at) = plate.map(|at| at as u16) else {
            return Rect { y: card.y + self.scale.drop(), ..card };
        };
        let last = self.layout.plates.len() as u16 - 1;
        let pitch = (middle.width.saturating_sub(size.width()) / last.max(1)).min(size.width() + 2);
        let is_at_the_side = last > 0 && (at == 0 || at == last);
        let y = card.y + if is_at_the_side { self.scale.drop() / 2 } else { 0 };
        Rect { x: (card.x + at * pitch).saturating_sub(last * pitch / 2), y, ..card }
    }
}
