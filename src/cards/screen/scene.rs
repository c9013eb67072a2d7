//! Draws the table at one instant.

use ratatui::layout::{Margin, Rect};

use super::input::Drag;
use super::laid::{self, LaidCard};
use super::layout::{LaidPile, Layout, Spot};
use super::marks::Marks;
use super::motion::Instant;
use super::offers::Target;
use super::people::{self, FELT, Mood, PAPER};
use super::plate::Plate;
use crate::art::{BOLD, Border, Canvas, PLAIN, Tone, centred, ease, ink, slide};
use crate::cards::words::scored;
use crate::cards::{Captions, CardGame, Cards, PileId, Shape};
use crate::engine::Seat;
use crate::engine::cards::Face;
use crate::playable::{Phase, ScreenContext};

const OUTLINE: u8 = 71;
const LABEL: u8 = 151;
/// More cards than this in one flight would only hide each other.
const MOST_FLYING: usize = 13;

pub struct Scene<'a, G: CardGame> {
    pub cx: &'a ScreenContext<'a, Cards<G>>,
    pub now: &'a Instant,
    pub layout: &'a Layout,
    pub marks: Marks,
    pub captions: Captions,
    pub drag: Option<Drag>,
}

impl<G: CardGame> Scene<'_, G> {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(self.layout.felt, canvas.theme.paint(PAPER, FELT));
        self.layout.plates.iter().for_each(|&(seat, place)| self.draw_plate(canvas, seat, place));
        self.layout.piles.iter().for_each(|pile| self.draw_outline(canvas, pile));
        self.draw_own_line(canvas);
        let cards = self.cards();
        laid::draw_marked(
            canvas,
            &cards.iter().map(|it| it.1).collect::<Vec<_>>(),
            |canvas, at| {
                let (spot, card) = cards[at];
                self.marks.draw(canvas, spot, card.place, spot.index + 1 == self.count(spot.pile));
            },
        );
        self.layout.piles.iter().for_each(|pile| self.draw_labels(canvas, pile));
        self.marks.draw_buttons(canvas, self.layout.own_line);
        self.now.calls.iter().for_each(|(seat, words)| self.draw_call(canvas, *seat, words));
        if let Some(points) = &self.now.scores {
            self.draw_announcement(canvas, &scored(self.cx, points));
        }
    }

    fn count(&self, pile: PileId) -> usize {
        self.now.piles.get(&pile).map_or(0, Vec::len)
    }

    /// Playable cards stand up in the hand, and dragged ones go with the mouse, over all others.
    fn cards(&self) -> Vec<(Spot, LaidCard)> {
        let mut cards: Vec<_> =
            self.layout.spots.iter().copied().zip(self.layout.cards.clone()).collect();
        let is_dragged = |spot| self.drag.is_some() && self.marks.is_chosen(spot);
        for (spot, card) in &mut cards {
            if matches!(spot.pile, PileId::Hand(_)) && self.marks.is_playable(*spot) {
                card.place.y = card.place.y.saturating_sub(1);
            }
            if let Some(Drag { from, at, .. }) = self.drag.filter(|_| is_dragged(*spot)) {
                card.place.x = (card.place.x + at.x).saturating_sub(from.x);
                card.place.y = (card.place.y + at.y).saturating_sub(from.y);
            }
        }
        cards.sort_by_key(|(spot, _)| is_dragged(*spot));
        cards
    }

    fn draw_outline(&self, canvas: &mut Canvas, pile: &LaidPile) {
        if pile.has_outline {
            canvas.border(pile.home, Border::Round, ink(OUTLINE));
        }
        if pile.has_outline && self.count(pile.id) == 0 {
            let spot = Spot { pile: pile.id, index: 0 };
            let sign = match pile.id {
                PileId::Stock if self.marks.is_playable(spot) => "again",
                PileId::Foundation(_) => "home",
                PileId::Cell(_) => "free",
                _ => "",
            };
            canvas.picture(pile.home, &[sign], ink(OUTLINE));
            self.marks.draw(canvas, spot, pile.home, true);
        }
    }

    /// A pile's key, and the number of cards that can't be counted.
    fn draw_labels(&self, canvas: &mut Canvas, laid: &LaidPile) {
        let (Some(pile), home) = (self.cx.setup.pile(laid.id), laid.home) else { return };
        let faces = self.now.piles.get(&pile.id).map_or(&[][..], Vec::as_slice);
        let backs = faces.iter().filter(|face| **face == Face::Back).count();
        let style = canvas.theme.paint(LABEL, FELT);
        if pile.shape == Shape::Column {
            let is_closed =
                self.layout.place_of(Spot { pile: pile.id, index: 1 }) == home && backs > 1;
            let hidden = if is_closed { format!(" ({backs})") } else { String::new() };
            let key = pile.key.map(String::from).unwrap_or_default();
            canvas.centre(home, home.y.saturating_sub(1), &format!("{key}{hidden}"), style);
        } else if pile.id == PileId::Turned && !faces.is_empty() {
            canvas.centre(home, home.bottom() - 1, "trumps", canvas.theme.fill(Tone::Yellow));
        } else if laid.has_outline {
            if let Some(key) = pile.key {
                canvas.put(home.x, home.bottom() - 1, &key.to_string(), style);
            }
            if pile.id == PileId::Stock && backs > 0 {
                let text = format!(" {backs} ");
                canvas.centre(home, home.bottom() - 1, &text, canvas.theme.paint(16, PAPER));
            }
        }
    }

    fn notes(&self, seat: Seat) -> &[String] {
        self.captions.notes.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    fn name(&self, seat: Seat) -> String {
        let is_to_move = self.cx.turn.includes(seat) && self.cx.moment.phase == Phase::Settled;
        format!("{}{}", if is_to_move { "▸ " } else { "" }, self.cx.who(seat).label())
    }

    fn mood(&self, seat: Seat) -> Mood {
        let felt = self.now.moods.iter().rfind(|(other, _)| *other == seat);
        match self.cx.turn.outcome().filter(|_| self.cx.moment.phase == Phase::Settled) {
            Some(outcome) if outcome.winners.contains(&seat) => Mood::Glad,
            Some(_) => Mood::Sorry,
            None => felt.map_or(Mood::Calm, |(_, mood)| *mood),
        }
    }

    fn draw_plate(&self, canvas: &mut Canvas, seat: Seat, place: Rect) {
        let hand = PileId::Hand(seat);
        let is_asked = self.marks.is_cursor(&Target::Pile(hand));
        let name = match (is_asked, self.marks.is_destination(hand) && self.layout.plates.len() > 1)
        {
            (true, _) => format!("▶ {seat} {} ◀", self.name(seat)),
            (false, true) => format!("{seat} {}", self.name(seat)),
            (false, false) => self.name(seat),
        };
        let mood = if is_asked { Mood::Worried } else { self.mood(seat) };
        Plate { seat, name, mood, cards: self.count(hand), notes: self.notes(seat) }
            .draw(canvas, place);
        if is_asked {
            canvas.set_focus(place.x + 1, place.y);
        }
    }

    fn draw_own_line(&self, canvas: &mut Canvas) {
        let (line, seat) = (self.layout.own_line.inner(Margin::new(1, 0)), self.cx.seat);
        if self.layout.plates.is_empty() || self.marks.has_buttons() {
            return;
        }
        let style = canvas.theme.fill(people::tone(seat));
        let x = canvas.put(line.x, line.y, &format!(" {} ", self.name(seat)), style);
        let notes: Vec<&str> =
            self.notes(seat).iter().map(String::as_str).filter(|it| !it.is_empty()).collect();
        let x = canvas.put(x + 1, line.y, &notes.join(" · "), PLAIN);
        let is_asked = self.cx.may_move() && self.cx.moment.phase == Phase::Settled;
        if is_asked && x + canvas.width(&self.captions.prompt) < line.right() {
            canvas.right(line.right(), line.y, &self.captions.prompt, BOLD);
        }
    }

    fn draw_call(&self, canvas: &mut Canvas, seat: Seat, words: &str) {
        let (text, style) = (format!(" {words} "), canvas.theme.paint(16, PAPER).patch(BOLD));
        let text = if canvas.theme.coloured() { text } else { format!("\"{words}\"") };
        match self.layout.plates.iter().find(|(other, _)| *other == seat) {
            Some((_, plate)) => canvas.put(plate.x + 1, plate.bottom(), &text, style),
            None => {
                canvas
                    .centre(
                        self.layout.own_line,
                        self.layout.own_line.y.saturating_sub(1),
                        &text,
                        style,
                    )
                    .x
            }
        };
    }

    fn draw_announcement(&self, canvas: &mut Canvas, words: &str) {
        let width = (canvas.width(words) + 4).min(56);
        let rows = canvas.theme.glyphs.wrap(words, width - 4).len().min(9) as u16;
        let place = centred(
            Rect { x: self.layout.felt.x, width: self.layout.felt.width, ..self.layout.middle },
            width,
            rows + 2,
        );
        canvas.fill(place, canvas.theme.fill(Tone::Yellow));
        canvas.centred_paragraph(place.inner(Margin::new(2, 1)), words, PLAIN);
    }
}

/// The cards in flight, between their places in the layouts before and after.
pub fn draw_flights(canvas: &mut Canvas, now: &Instant, before: &Layout, after: &Layout) {
    let mut cards = Vec::new();
    for flight in &now.flights {
        let Some(size) = after.pile(flight.to).map(|pile| pile.size) else { continue };
        for &face in &flight.faces[flight.faces.len().saturating_sub(MOST_FLYING)..] {
            let from = LaidCard::new(0, 0, face, size).place;
            let from = slide(from, before.place_of_face(flight.from, face), 1.0);
            let place = slide(from, after.place_of_face(flight.to, face), ease(now.part));
            cards.push(LaidCard { face, size, place });
        }
    }
    laid::draw_cards(canvas, &cards);
}
