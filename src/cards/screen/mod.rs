//! Any card game on the full screen.

mod input;
pub mod laid;
mod layout;
mod marks;
mod motion;
mod offers;
pub mod people;
mod plate;
mod round_table;
mod scene;
mod set_aside;
#[cfg(test)]
mod tests;
mod tiers;

use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use self::input::{Choosing, Situation};
use self::layout::Layout;
use self::marks::Marks;
use self::motion::{Instant, Motion};
use self::offers::{Target, offers};
use self::people::{FACE, FELT, Mood, PAPER};
use self::scene::Scene;
use super::view::Piles;
use super::words::REVIEW;
use super::{CardGame, Cards, Change, Event, Hinting, PileId};
use crate::art::cards::Size;
use crate::art::sound::Cue;
use crate::art::{BOLD, Canvas, Input, centred, fit};
use crate::engine::cards::{Card, Rank, Suit};
use crate::engine::{Choices, Viewer};
use crate::playable::{Beat, Command, Key, Phase, Response, Screen, ScreenContext, command};
use crate::store::Home;

pub const CHOOSE: Command =
    Command::keyed(Key::Arrows, "choose", "go to the next card that can be played");
pub const PLAY: Command =
    Command::keyed(Key::Enter, "play", "play it; or click it, drag it, or type its rank and suit");
const PUT_BACK: Command = Command::keyed(Key::Esc, "put back", "");

/// Felt, seats and cards, with a cursor that goes only to what can be played.
#[derive(Default)]
pub struct CardScreen {
    choosing: Choosing,
    motion: Motion,
    /// The hint that the cursor was last moved to.
    hint: Option<String>,
    /// Where the felt was last drawn.
    felt: Rect,
    has_opened: bool,
}

impl CardScreen {
    pub fn is_holding(&self) -> bool {
        self.choosing.held.is_some()
    }

    fn lay_out<G: CardGame>(&self, cx: &ScreenContext<Cards<G>>, faces: &Piles) -> Layout {
        match cx.setup.players.len() {
            1 => tiers::lay_out(cx.setup.piles(), faces, &cx.view.piles, self.felt),
            seats => {
                let others = round_table::others(cx.seat, seats, G::direction(&cx.setup.rules));
                round_table::lay_out(cx.setup.piles(), faces, cx.seat, &others, self.felt)
            }
        }
    }

    /// Where the top card of a pile lies, once the table is still.
    pub fn top_of<G: CardGame>(&self, cx: &ScreenContext<Cards<G>>, pile: PileId) -> (Rect, Size) {
        let layout = self.lay_out(cx, &cx.view.piles);
        (layout.top_of(pile), layout.pile(pile).map_or(Size::Small, |pile| pile.size))
    }

    /// Draws the table this far into the latest move, or still. Returns where the felt is.
    pub fn draw_at<G: CardGame>(
        &mut self,
        cx: &ScreenContext<Cards<G>>,
        time: Option<Duration>,
        canvas: &mut Canvas,
        area: Rect,
    ) -> Rect {
        let log_rows = if area.height >= 30 { 3 } else { 2 };
        self.felt = Rect { height: area.height.saturating_sub(log_rows), ..area };
        let time = time.filter(|time| *time < self.motion.length());
        let now = self.instant(cx, time);
        let layout = self.lay_out(cx, &now.piles);
        let marks = match cx.moment.phase {
            Phase::Settled => Marks::of(&offers(cx), &self.choosing, cx.text.hinted(), &layout),
            _ => Marks::default(),
        };
        let captions =
            G::captions(if time.is_some() { cx.before } else { cx.view }, &cx.setup.rules);
        let drag = self.choosing.drag.filter(|drag| drag.has_moved());
        canvas.within(self.felt, |canvas| {
            Scene { cx, now: &now, layout: &layout, marks, captions, drag }.draw(canvas);
            if !now.flights.is_empty() {
                let (before, after) = (self.lay_out(cx, &now.before), self.lay_out(cx, &now.after));
                scene::draw_flights(canvas, &now, &before, &after);
            }
        });
        let log = Rect { y: self.felt.bottom(), height: log_rows, ..area }.inner(Margin::new(1, 0));
        match time {
            Some(_) => cx.moment.log.draw_earlier(canvas, log),
            None => cx.moment.log.draw(canvas, log),
        }
        self.felt
    }

    fn instant<G: CardGame>(
        &self,
        cx: &ScreenContext<Cards<G>>,
        time: Option<Duration>,
    ) -> Instant {
        let viewer = cx.view.seat.map_or(Viewer::Watcher, Viewer::Seat);
        let now = self.motion.at(time.unwrap_or(Duration::MAX), cx.setup, viewer, &cx.before.piles);
        if time.is_some() { now } else { Instant { piles: cx.view.piles.clone(), ..now } }
    }
}

impl<G: CardGame> Screen<Cards<G>> for CardScreen {
    fn draw(&mut self, cx: &ScreenContext<Cards<G>>, canvas: &mut Canvas, area: Rect) {
        let time = match cx.moment.phase {
            Phase::Moving(part) => Some(self.motion.length().mul_f32(part)),
            Phase::Holding | Phase::Settled => None,
        };
        self.draw_at(cx, time, canvas, area);
    }

    fn input(&mut self, cx: &ScreenContext<Cards<G>>, input: &Input) -> Response {
        let (layout, offers) = (self.lay_out(cx, &cx.view.piles), offers(cx));
        let here = Situation { cx, layout: &layout, offers: &offers };
        let response = self.choosing.input(&here, input);
        let Response::Line(line) = response else { return response };
        match self.choosing.set_aside.choose(line, &offers, cx.text.hinted()) {
            // The cursor moves on, so that the same key takes the next card.
            Response::Handled if input.acts() => self.choosing.input(&here, &Input::Tab),
            response => response,
        }
    }

    fn keys(&self, cx: &ScreenContext<Cards<G>>) -> Vec<Command> {
        let own = G::INFO.commands.iter().filter(|it| it.key.is_some() && !it.typed.is_empty());
        let own = own.filter(|it| !it.is_move || cx.view.moves.iter().any(|mv| mv == it.typed));
        let has_ended_a_hand =
            cx.turn.is_over() || cx.events.iter().skip(1).any(Event::starts_a_deal);
        let own = own.filter(|it| **it != REVIEW || has_ended_a_hand);
        match cx.may_move() && cx.moment.phase == Phase::Settled {
            true if self.is_holding() => {
                vec![CHOOSE, Command { label: "this one", ..PLAY }, PUT_BACK]
            }
            true => [CHOOSE, PLAY, command::HINT].into_iter().chain(own.copied()).collect(),
            false => own.copied().collect(),
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Cards<G>>) -> Beat {
        let is_new = !std::mem::replace(&mut self.has_opened, true) && cx.events.len() == 1;
        let events = if is_new { cx.events } else { cx.fresh };
        self.motion = Motion::of(events, cx.setup.players.len() == 1);
        self.choosing.put_back();
        let cue = |change: &Change| match change {
            Change::Moved { to: PileId::Won(seat), .. } if *seat == cx.seat => Some(Cue::GOOD),
            Change::Moved { .. } => Some(Cue::TAP),
            _ => None,
        };
        let last = events.iter().flat_map(|event| &event.changes).filter_map(cue).next_back();
        Beat { motion: self.motion.length(), cues: Vec::from_iter(last), ..Beat::default() }
    }

    fn refresh(&mut self, cx: &ScreenContext<Cards<G>>) {
        if self.hint.as_deref() == cx.text.hinted() {
            return;
        }
        self.hint = cx.text.hinted().map(str::to_owned);
        if let Some(offer) = offers(cx).into_iter().find(|it| Some(&it.line) == self.hint.as_ref())
        {
            self.choosing.point_at(offer.start().map_or(Target::Button(offer.line), Target::Card));
        }
    }

    fn caption(&self, cx: &ScreenContext<Cards<G>>) -> String {
        let view = if cx.moment.phase == Phase::Settled { cx.view } else { cx.before };
        G::captions(view, &cx.setup.rules).status.join(" · ")
    }

    /// The players' faces, glad or sorry.
    fn draw_result(&mut self, cx: &ScreenContext<Cards<G>>, canvas: &mut Canvas, area: Rect) {
        let seats = cx.setup.players.len() as u16;
        let (zoom, row) =
            fit(area, &[1, 2], |zoom| (seats * (zoom * FACE.0 + 2), zoom * FACE.1 + 2));
        let winners = cx.turn.outcome().map_or(&[][..], |outcome| &outcome.winners);
        canvas.fill(row, canvas.theme.paint(PAPER, FELT));
        for (seat, x) in
            cx.audience.roster.seats().zip((row.x..).step_by((zoom * FACE.0 + 2).into()))
        {
            let face = Rect::new(x + 1, row.y + 1, zoom * FACE.0, zoom * FACE.1);
            let mood = if winners.contains(&seat) { Mood::Glad } else { Mood::Sorry };
            people::draw_face(canvas, face, seat, mood);
            canvas.centre(face, face.bottom(), cx.who(seat).label(), BOLD);
        }
    }

    fn draw_preview(_choices: &Choices, _home: &Home, canvas: &mut Canvas, area: Rect) {
        draw_rank(canvas, area, Rank::Queen);
    }
}

/// The four cards of a rank in a fan, as large as fits.
pub fn draw_rank(canvas: &mut Canvas, area: Rect, rank: Rank) {
    let fits = |size: &Size| size.height() <= area.height && size.width() + 15 <= area.width;
    if let Some(size) = Size::ALL.into_iter().rfind(fits) {
        let cards = Suit::ALL.map(|suit| Card::Suited(rank, suit));
        laid::draw_fan(canvas, centred(area, area.width, size.height()), &cards, size, 5);
    }
}
