//! Any card game in words: for pipes, JSON, screen readers and the log under the table.

mod narration;
mod portrait;
mod reading;
mod review;

use std::sync::Arc;

pub use self::narration::{narrate, scored};
pub use self::portrait::describe;
use self::review::Decisions;
use super::{CardGame, Cards, Event, Grip, Hinting, View, computer};
use crate::engine::text::first_word;
use crate::engine::{Chance, Level, Refusal};
use crate::playable::{
    BotInput, Command, Figure, Key, Passage, Performance, Read, Reading, Recall, Summary, Text,
    TextContext, Then,
};

pub const REVIEW: Command =
    Command::typed("review", "show your plays that cost most in the last hand")
        .on(Key::Char('v'), "review");

/// The words of a card game for several seats.
pub struct CardText<G> {
    hint: Option<String>,
    decisions: Decisions<G>,
    lessons: Vec<String>,
}

impl<G> Default for CardText<G> {
    fn default() -> Self {
        Self { hint: None, decisions: Decisions::default(), lessons: Vec::new() }
    }
}

impl<G> Hinting for CardText<G> {
    fn hinted(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

impl<G: CardGame<Text = Self>> CardText<G> {
    /// A newcomer is told each thing once, as their turn comes.
    fn teach(&mut self, cx: &TextContext<Cards<G>>) -> Option<Passage> {
        let is_taught = cx.audience.is_newcomer && !cx.audience.piped && cx.may_move();
        let lesson = is_taught.then(|| G::lesson(cx.view, &cx.setup.rules))??;
        (!self.lessons.contains(&lesson)).then(|| {
            self.lessons.push(lesson.clone());
            lesson.into()
        })
    }

    fn suggest(&mut self, cx: &TextContext<Cards<G>>, mv: Option<G::Move>) -> Read<Cards<G>> {
        let mv = mv.ok_or_else(no_move)?;
        let reason = G::reason(cx.view, &cx.setup.rules, &mv).map(|why| format!(": {why}"));
        let hint = format!("Try {}{}.", spelt(cx, &mv), reason.unwrap_or_default());
        self.hint = Some(mv.to_string());
        Ok(Reading::say(hint).aided())
    }
}

/// A move as it can be typed, with the name of any other player whom it concerns.
fn spelt<G: CardGame>(cx: &TextContext<Cards<G>>, mv: &G::Move) -> String {
    let gesture = G::gesture(cx.view, &cx.setup.rules, cx.seat, mv)
        .filter(|it| matches!(it.grip, Grip::Cards(_)));
    match gesture.and_then(|it| it.to.owner()).filter(|&other| other != cx.seat) {
        Some(other) => format!("{mv} (seat {other} is {})", cx.who(other).name()),
        None => mv.to_string(),
    }
}

fn no_move() -> Refusal {
    Refusal::new("There is no move of yours to advise on.")
}

impl<G: CardGame<Text = Self>> Text<Cards<G>> for CardText<G> {
    const RECALL: Option<Recall<Self, View<G>>> =
        Some(|text, view, heard| text.decisions.note(view, heard));

    fn describe(&self, cx: &TextContext<Cards<G>>) -> Vec<Passage> {
        describe(cx)
    }

    fn open(&mut self, cx: &TextContext<Cards<G>>) -> Vec<Passage> {
        self.decisions.follow(cx);
        let opening = cx.events.first().filter(|_| cx.events.len() == 1);
        let mut said = opening.map(|deal| narrate(cx, deal)).unwrap_or_default();
        said.extend(self.teach(cx));
        said
    }

    fn narrate(&mut self, cx: &TextContext<Cards<G>>, event: &Event) -> Vec<Passage> {
        self.hint = None;
        self.decisions.follow(cx);
        let mut said = narrate(cx, event);
        said.extend(self.teach(cx));
        said
    }

    fn read(&mut self, cx: &TextContext<Cards<G>>, line: &str) -> Read<Cards<G>> {
        let (word, rest) = first_word(line);
        if word == REVIEW.typed && rest.is_empty() {
            return self.decisions.review(cx);
        }
        if let Some(answer) = G::answer(cx, &word).filter(|_| rest.is_empty()) {
            return Ok(Reading::tell(answer));
        }
        self.decisions.follow(cx);
        Ok(Reading::default().then(Then::Play(reading::moves(cx, line)?)))
    }

    fn hint(&mut self, cx: &TextContext<Cards<G>>) -> Read<Cards<G>> {
        if !cx.may_move() {
            return Err(no_move());
        }
        let (setup, seat) = (Arc::clone(cx.setup), cx.seat);
        let (view, events) = (cx.view.clone(), cx.events.to_vec());
        let think = move |progress: &_| {
            // The game's own seed is a secret, and a hint must be the same every time.
            let chance = &mut Chance::seeded(events.len() as u64);
            let (level, view, events) = (Level::Master, &view, &events[..]);
            computer::choose(&setup, BotInput { level, seat, view, events, chance, progress })
        };
        Ok(Reading::think(think, Self::suggest))
    }

    fn summary(&self, cx: &TextContext<Cards<G>>) -> Summary {
        let winners = cx.turn.outcome().map_or(&[][..], |outcome| &outcome.winners);
        let score = |seat| winners.contains(&seat).then(|| cx.view.score(seat));
        Summary {
            figures: vec![Figure::new(G::INFO.ranking.heading, &cx.view.scores)],
            scores: cx.audience.roster.seats().map(score).collect(),
            ..Summary::default()
        }
    }

    fn performance(&self, cx: &TextContext<Cards<G>>) -> Performance {
        Performance { score: Some(cx.view.score(cx.seat)), ..Performance::default() }
    }
}
