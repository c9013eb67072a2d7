//! Arrows, clicks, drags and typed cards, each turned into a line that could have been typed.

use ratatui::layout::{Position, Rect};

use super::layout::{Layout, Spot};
use super::offers::{self, Held, Offer, Target, plain_choice};
use super::set_aside::SetAside;
use crate::art::{Hotspots, Input, wrapped_step};
use crate::cards::{CardGame, Cards, PileId};
use crate::engine::Direction;
use crate::engine::cards::{Card, Rank, Suit};
use crate::playable::{Response, TextContext};

/// A press of the mouse's button on a card, until it is let go.
#[derive(Clone, Copy)]
pub struct Drag {
    pub spot: Spot,
    pub from: Position,
    pub at: Position,
}

impl Drag {
    /// A hand that trembles still clicks.
    pub const fn has_moved(self) -> bool {
        self.from.x.abs_diff(self.at.x) > 1 || self.from.y.abs_diff(self.at.y) > 1
    }
}

/// How far the player has got in choosing a move.
#[derive(Default)]
pub struct Choosing {
    /// The cursor, and where it was drawn: when its card has gone, the nearest takes its place.
    cursor: Option<(Rect, Target)>,
    pub held: Option<Held>,
    pub drag: Option<Drag>,
    pub set_aside: SetAside,
    /// A rank that has just been typed, which a suit may follow.
    rank: Option<Rank>,
}

/// The table as the player finds it.
pub struct Situation<'a, G: CardGame> {
    pub cx: &'a TextContext<'a, Cards<G>>,
    pub layout: &'a Layout,
    pub offers: &'a [Offer],
}

impl<G: CardGame> Situation<'_, G> {
    fn starting_on(&self, held: Held) -> Vec<&Offer> {
        self.offers.iter().filter(|offer| offer.starts_on(held)).collect()
    }

    fn card(&self, spot: Spot) -> Option<Card> {
        self.cx.view.faces(spot.pile).get(spot.index)?.card()
    }

    /// The card that a key or a click stands for where no legal move says which.
    fn spot(&self, held: Held) -> Spot {
        match held {
            Held::Card(spot) => spot,
            Held::Pile(pile) => {
                Spot { pile, index: self.cx.view.faces(pile).len().saturating_sub(1) }
            }
        }
    }

    /// A move that isn't legal is typed all the same, so that its refusal says why.
    fn attempt(&self, held: Held, to: Option<PileId>) -> Response {
        let spot = self.spot(held);
        let count = self.cx.view.faces(spot.pile).len().saturating_sub(spot.index);
        let is_own = self.layout.plates.is_empty() || spot.pile == PileId::Hand(self.cx.seat);
        let card = self.card(spot).filter(|_| is_own);
        card.map_or(Response::Handled, |card| {
            Response::Line(G::attempt(card, count, spot.pile, to))
        })
    }

    fn drop(&self, held: Held, to: PileId) -> Response {
        let open = self.starting_on(held);
        // Nobody minds which foundation or free cell a card goes to.
        let will_do = |other: PileId| {
            other.is_like(to) && matches!(to, PileId::Foundation(_) | PileId::Cell(_))
        };
        let exact = open.iter().find(|offer| offer.to() == Some(to));
        let offer = exact.or(open.iter().find(|offer| offer.to().is_some_and(will_do)));
        offer.map_or_else(|| self.attempt(held, Some(to)), |it| Response::Line(it.line.clone()))
    }
}

impl Choosing {
    pub fn put_back(&mut self) {
        (self.held, self.drag, self.rank) = (None, None, None);
    }

    pub fn point_at(&mut self, target: Target) {
        self.put_back();
        self.cursor = Some((Rect::ZERO, target));
    }

    pub fn cursor(&self, targets: &[(Rect, Target)]) -> Option<(Rect, Target)> {
        let Some((was, target)) = &self.cursor else { return targets.first().cloned() };
        let distance = |(place, other): &&(Rect, Target)| {
            (other != target, place.x.abs_diff(was.x) + 2 * place.y.abs_diff(was.y))
        };
        targets.iter().min_by_key(distance).cloned()
    }

    pub fn input<G: CardGame>(&mut self, here: &Situation<G>, input: &Input) -> Response {
        let targets = offers::targets(here.offers, self.held, here.layout);
        self.cursor = self.cursor(&targets).or(self.cursor.take());
        let rank = self.rank.take_if(|_| !input.is_passive());
        let response = match *input {
            Input::Click(at) => self.press(here, &targets, at),
            Input::Hover(at) => self.hover(here, &targets, at),
            Input::Release(at) => self.release(here, at),
            Input::Esc | Input::RightClick(_) if self.held.is_some() => {
                self.put_back();
                Response::Handled
            }
            Input::Enter | Input::Char(' ') => match self.cursor(&targets) {
                Some((_, target)) => self.choose(here, target, *input == Input::Enter),
                None => Response::Ignored,
            },
            Input::Tab => self.step(&targets, Direction::Right),
            Input::BackTab => self.step(&targets, Direction::Left),
            Input::Char(key) => self.key(here, &targets, key, rank),
            _ => Response::Ignored,
        };
        match (&response, input.direction()) {
            (Response::Ignored, Some(direction)) => return self.step(&targets, direction),
            (Response::Line(_), _) => self.put_back(),
            _ => {}
        }
        response
    }

    fn step(&mut self, targets: &[(Rect, Target)], direction: Direction) -> Response {
        let Some(cursor) = self.cursor(targets) else { return Response::Ignored };
        let at = targets.iter().position(|target| *target == cursor).unwrap_or(0);
        let next = match direction {
            Direction::Left | Direction::Right => wrapped_step(at, targets.len(), direction),
            Direction::Up | Direction::Down => {
                let mut corners = Hotspots::default();
                for (index, (place, _)) in targets.iter().enumerate() {
                    corners.add(Rect { width: 1, height: 1, ..*place }, index);
                }
                corners.toward(&at, direction).unwrap_or(at)
            }
        };
        self.cursor = targets.get(next).cloned();
        Response::Handled
    }

    /// With `at_once`, a card goes to its best place without being picked up.
    fn choose<G: CardGame>(
        &mut self,
        here: &Situation<G>,
        target: Target,
        at_once: bool,
    ) -> Response {
        match (target, self.held) {
            (Target::Button(line), _) => Response::Line(line),
            (Target::Pile(to), Some(held)) => here.drop(held, to),
            (Target::Pile(_), None) => Response::Handled,
            (Target::Card(spot), _) => self.pick_up(here, Held::Card(spot), at_once),
        }
    }

    fn pick_up<G: CardGame>(&mut self, here: &Situation<G>, held: Held, at_once: bool) -> Response {
        let open = here.starting_on(held);
        match plain_choice(&open) {
            _ if open.is_empty() => here.attempt(held, None),
            Some(offer) if at_once || open.len() == 1 => Response::Line(offer.line.clone()),
            choice => {
                self.held = Some(held);
                let first = choice.or(open.first().copied()).and_then(Offer::to);
                self.cursor = first.map(|to| (Rect::ZERO, Target::Pile(to)));
                Response::Handled
            }
        }
    }

    fn press<G: CardGame>(
        &mut self,
        here: &Situation<G>,
        targets: &[(Rect, Target)],
        at: Position,
    ) -> Response {
        if let Some(Target::Button(line)) = under(here.layout, targets, at) {
            return Response::Line(line);
        }
        if let Some((held, pile)) = self.held.take().zip(here.layout.pile_at(at))
            && here.starting_on(held).iter().any(|offer| offer.to() == Some(pile))
        {
            return here.drop(held, pile);
        }
        self.drag = here.layout.spot_at(at).map(|spot| Drag { spot, from: at, at });
        Response::Handled
    }

    fn hover<G: CardGame>(
        &mut self,
        here: &Situation<G>,
        targets: &[(Rect, Target)],
        at: Position,
    ) -> Response {
        if let Some(drag) = &mut self.drag {
            drag.at = at;
        } else if let Some(target) = under(here.layout, targets, at) {
            self.cursor = targets.iter().find(|(_, other)| *other == target).cloned();
        }
        Response::Handled
    }

    fn release<G: CardGame>(&mut self, here: &Situation<G>, at: Position) -> Response {
        let Some(drag) = self.drag.take().map(|drag| Drag { at, ..drag }) else {
            return Response::Handled;
        };
        let (held, pile) = (Held::Card(drag.spot), here.layout.pile_at(at));
        let is_offered = |pile| here.starting_on(held).iter().any(|offer| offer.to() == Some(pile));
        match pile {
            _ if !drag.has_moved() => self.pick_up(here, held, true),
            Some(pile) if pile == drag.spot.pile => Response::Handled,
            // At a table of seats, a card that is thrown anywhere in front of the hand is played.
            _ if !here.layout.plates.is_empty()
                && !pile.is_some_and(|it| it.owner().is_some() && is_offered(it)) =>
            {
                self.pick_up(here, held, true)
            }
            Some(pile) => here.drop(held, pile),
            None => Response::Handled,
        }
    }

    /// A suit after a rank names a card. Otherwise a key is a button's, a pile's, or a rank.
    fn key<G: CardGame>(
        &mut self,
        here: &Situation<G>,
        targets: &[(Rect, Target)],
        key: char,
        rank: Option<Rank>,
    ) -> Response {
        let text = key.to_string();
        if let Some((rank, suit)) = rank.zip(Suit::named(&text)) {
            return self.name_card(here, Card::Suited(rank, suit));
        }
        let is_button = |target: &Target| {
            let Target::Button(line) = target else { return false };
            line.rsplit(' ').next().is_some_and(|label| label.starts_with(key))
        };
        if self.cycle(targets, is_button) {
            return Response::Handled;
        }
        self.rank = Rank::named(if matches!(key, '0' | '1') { "10" } else { &text });
        let piles = here.cx.setup.piles().iter();
        let pile = piles.filter(|pile| pile.key == Some(key)).map(|pile| pile.id).next();
        let seat = text.parse::<u8>().ok().and_then(|number| number.try_into().ok());
        let seat = seat
            .map(PileId::Hand)
            .filter(|&hand| targets.iter().any(|it| it.1 == Target::Pile(hand)));
        match (self.held, pile.or(seat)) {
            (Some(Held::Pile(from)), Some(to)) if from == to => {
                self.pick_up(here, Held::Pile(from), true)
            }
            (Some(held), Some(to)) => here.drop(held, to),
            (None, Some(pile)) => {
                self.held = Some(Held::Pile(pile));
                Response::Handled
            }
            (_, None) => self.find_rank(here, targets),
        }
    }

    fn find_rank<G: CardGame>(
        &mut self,
        here: &Situation<G>,
        targets: &[(Rect, Target)],
    ) -> Response {
        let Some(rank) = self.rank else { return Response::Ignored };
        let has_rank = |spot: &Spot| here.card(*spot).is_some_and(|card| card.rank() == Some(rank));
        let is_found =
            self.cycle(targets, |target| matches!(target, Target::Card(spot) if has_rank(spot)));
        if is_found || here.layout.spots.iter().any(has_rank) && here.cx.may_move() {
            Response::Handled
        } else {
            Response::Ignored
        }
    }

    fn name_card<G: CardGame>(&mut self, here: &Situation<G>, card: Card) -> Response {
        let mut spots: Vec<Spot> = here.layout.spots.clone();
        spots.retain(|&spot| here.card(spot) == Some(card));
        let waiting = self.held.take().filter(|held| matches!(held, Held::Card(_)));
        if let Some((held, spot)) = waiting.zip(spots.first()) {
            return here.drop(held, spot.pile);
        }
        let playable = spots.iter().find(|&&spot| !here.starting_on(Held::Card(spot)).is_empty());
        match playable {
            Some(&spot) => self.pick_up(here, Held::Card(spot), true),
            None => Response::Line(card.to_string()),
        }
    }

    /// Moves the cursor to the next such target, if there is one.
    fn cycle(&mut self, targets: &[(Rect, Target)], is_wanted: impl Fn(&Target) -> bool) -> bool {
        let at = targets.iter().position(|target| Some(target) == self.cursor.as_ref());
        let mut round = targets.iter().cycle().skip(at.map_or(0, |at| at + 1)).take(targets.len());
        let found = round.find(|(_, target)| is_wanted(target));
        self.cursor = found.cloned().or(self.cursor.take());
        found.is_some()
    }
}

fn under(layout: &Layout, targets: &[(Rect, Target)], at: Position) -> Option<Target> {
    let is_under = |(place, target): &&(Rect, Target)| match target {
        Target::Card(spot) => layout.spot_at(at) == Some(*spot),
        Target::Pile(pile) => layout.pile_at(at) == Some(*pile),
        Target::Button(_) => place.contains(at),
    };
    targets.iter().find(is_under).map(|(_, target)| target.clone())
}
