//! Which of a player's moves in a hand cost most, judged on what they could have known.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::cards::computer::Search;
use crate::cards::{CardGame, Cards, Event, Setup, View};
use crate::engine::{Cancelled, Chance, Level, Progress, Refusal, Seat, budget};
use crate::playable::{BotInput, Passage, Read, Reading, TextContext};

const IMAGINED_MOVES: usize = budget(250_000);
/// A move that seems to cost less than this may only have been unlucky in the deals imagined.
const LEAST_COST: f64 = 0.3;
const MOST_SHOWN: usize = 3;
/// The latest of a long hand's choices are judged.
const MOST_JUDGED: usize = 40;
/// Enough for this hand and the last, with every seat at one keyboard.
const MOST_KEPT: usize = 2 * MOST_JUDGED * Seat::MOST;

/// A position in which somebody here had a choice.
#[derive(Clone)]
struct Decision<G> {
    view: View<G>,
    /// How many events came before it. The next is the move that was made.
    heard: usize,
}

/// The latest choices, in order.
pub struct Decisions<G>(VecDeque<Decision<G>>);

impl<G> Default for Decisions<G> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

/// A move, and one that would have done better by so many points on average.
struct Mistake {
    /// Its place among the player's choices in the hand, from 1.
    number: usize,
    made: String,
    better: String,
    cost: f64,
}

impl<G: CardGame> Decisions<G> {
    pub fn follow(&mut self, cx: &TextContext<Cards<G>>) {
        if cx.may_move() {
            self.note(cx.view, cx.events.len());
        }
    }

    pub fn note(&mut self, view: &View<G>, heard: usize) {
        let is_known = |last: &Decision<G>| last.heard == heard && last.view.seat == view.seat;
        if view.moves.len() > 1 && !self.0.back().is_some_and(is_known) {
            self.0.push_back(Decision { view: view.clone(), heard });
            self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
        }
    }

    /// This seat's choices in the last hand that has ended.
    fn of_last_hand(&self, cx: &TextContext<Cards<G>>) -> Vec<Decision<G>> {
        let deals = cx.events.iter().zip(1..).filter(|(event, _)| event.starts_a_deal());
        let game_over = cx.turn.is_over().then_some(usize::MAX);
        let bounds: Vec<usize> = deals.map(|(_, heard)| heard).chain(game_over).collect();
        let [.., start, end] = bounds[..] else { return Vec::new() };
        // Where all pass at once, a position counts only if this seat was the next to move.
        let is_it = |it: &&Decision<G>| {
            let movers = [it.view.seat, cx.events.get(it.heard).and_then(|next| next.seat)];
            movers == [Some(cx.seat); 2] && (start..end).contains(&it.heard)
        };
        let mut decisions: Vec<_> = self.0.iter().filter(is_it).cloned().collect();
        decisions.split_off(decisions.len().saturating_sub(MOST_JUDGED))
    }

    pub fn review(&self, cx: &TextContext<Cards<G>>) -> Read<Cards<G>> {
        let decisions = self.of_last_hand(cx);
        if decisions.is_empty() {
            return Err(Refusal::new("There is a review once you have played a hand to its end."));
        }
        let (setup, seat, events) = (Arc::clone(cx.setup), cx.seat, cx.events.to_vec());
        let think = move |progress: &Progress| {
            let mut mistakes = Vec::new();
            for (number, decision) in (1..).zip(&decisions) {
                progress.report("Reviewing the hand", number as f64 / decisions.len() as f64);
                mistakes.extend(decision.judge(number, &setup, seat, &events, progress)?);
            }
            Ok(mistakes)
        };
        Ok(Reading::think(think, |_, _, mistakes| Ok(Reading::tell(verdict(mistakes)))))
    }
}

impl<G: CardGame> Decision<G> {
    fn judge(
        &self,
        number: usize,
        setup: &Arc<Setup<G::Rules>>,
        seat: Seat,
        events: &[Event],
        progress: &Progress,
    ) -> Result<Option<Mistake>, Cancelled> {
        let Some(made) = events.get(self.heard).and_then(|event| event.text.clone()) else {
            return Ok(None);
        };
        let (level, chance) = (Level::Master, &mut Chance::seeded(self.heard as u64));
        let (view, events) = (&self.view, &events[..self.heard]);
        let mut search =
            Search::new(setup, BotInput { level, seat, view, events, chance, progress });
        search.try_all(IMAGINED_MOVES)?;
        let own = search.candidates.iter().find(|candidate| candidate.mv.to_string() == made);
        let best =
            search.candidates.iter().max_by(|one, other| one.worth().total_cmp(&other.worth()));
        Ok(best.zip(own).map(|(best, own)| Mistake {
            number,
            made,
            better: best.mv.to_string(),
            cost: best.worth() - own.worth(),
        }))
    }
}

fn verdict(mut mistakes: Vec<Mistake>) -> Vec<Passage> {
    mistakes.retain(|mistake| mistake.cost >= LEAST_COST);
    mistakes.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    if mistakes.is_empty() {
        return vec!["On what you could have known, none of your plays cost anything much.".into()];
    }
    let told = mistakes.iter().take(MOST_SHOWN).map(|Mistake { number, made, better, cost }| {
        format!("Choice {number} of the hand: {made} cost about {cost:.1}, against {better}.")
            .into()
    });
    let heading = "The plays that cost most, in points, on what you could have known:";
    [heading.into()].into_iter().chain(told).collect()
}
