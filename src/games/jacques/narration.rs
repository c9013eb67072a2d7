//! A story's pages and the player's hand, set out as passages.

use std::cell::RefCell;

use super::parser::{Situation, exits};
use super::rules::{Jacques, Latest};
use super::story::{
    AfterDeath, Change, Format, Id, Leads, Outcome, Page, Part, Position, Scene, Slot, Status,
    Story, Thing,
};
use crate::art::Glyphs;
use crate::art::cards::Size;
use crate::engine::cards::{Card, Face};
use crate::engine::grammar::{count, list};
use crate::playable::{Passage, Playable, TextContext};

/// The hand as it was last drawn. Drawing it again would cost more than all the rest of a page.
#[derive(Default)]
pub struct LastHand(RefCell<(Holding, Option<Passage>)>);

type Holding = (Vec<Card>, Vec<String>, Glyphs);

/// How much is told of a scene on coming to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Detail {
    /// It is only passed through, on a longer walk.
    None,
    Brief,
    #[default]
    Full,
}

/// A scene, with its ids looked up.
pub struct Narrator<'a> {
    cx: &'a TextContext<'a, Jacques>,
    pub story: &'a Story,
    pub at: Position,
    last_hand: &'a LastHand,
}

impl<'a> Narrator<'a> {
    pub fn of(cx: &'a TextContext<'a, Jacques>, last_hand: &'a LastHand) -> Self {
        Self { cx, story: cx.setup, at: cx.view.position(cx.setup), last_hand }
    }

    pub fn situation(&self) -> Situation<'_> {
        let came_from = self.cx.view.came_from.as_ref();
        let came_from = came_from.and_then(|id| self.story.ids.scenes.get(id)).copied();
        Situation::new(self.story, &self.at, came_from)
    }

    fn text(&self, page: &Page) -> Vec<Passage> {
        prose(page.text.paragraphs(&self.at))
    }

    pub fn page(&self, heading: String, page: &Page) -> Vec<Passage> {
        spaced([vec![Passage::Heading(heading)], picture(page.picture(&self.at)), self.text(page)])
    }

    /// The scene under its own title, or under the stage's if it has none and `in_full`.
    pub fn place(&self, in_full: bool) -> Vec<Passage> {
        let (scene, stage) =
            (&self.story.scenes[self.at.scene].page, &self.story.stages[self.at.stage].page);
        let title = [&scene.title].into_iter().chain(in_full.then_some(&stage.title));
        let heading =
            title.filter(|title| !title.is_empty()).take(1).cloned().map(Passage::Heading);
        let rows = if in_full { self.story.picture(&self.at) } else { scene.picture(&self.at) };
        let sights = Some(self.story.sights(&self.at)).filter(|sights| !sights.is_empty());
        spaced([heading.collect(), picture(rows), self.text(scene), prose(Vec::from_iter(sights))])
    }

    /// Its title, what is lying there and the ways out.
    fn place_in_brief(&self) -> Vec<Passage> {
        let title = Some(self.story.scenes[self.at.scene].page.title.clone())
            .filter(|title| !title.is_empty());
        let said = format!("{} {}", self.story.sights(&self.at), exits(&self.situation()));
        title.map(Passage::Heading).into_iter().chain([said.trim().into()]).collect()
    }

    pub fn stage(&self) -> Vec<Passage> {
        let stage = &self.story.stages[self.at.stage].page;
        spaced([self.page(stage.title.clone(), stage), self.place(false), self.hand()])
    }

    pub fn holdings(&self) -> String {
        let view = self.cx.view;
        let cards = list(view.cards.iter().map(|card| format!("the {}", card.name())), "and");
        let cards = format!("You hold {}.", if cards.is_empty() { "no cards" } else { &cards });
        let held = match list(view.items.iter().map(|item| self.carried(item)), "and") {
            items if items.is_empty() => cards,
            items => format!("{cards} You are carrying {items}."),
        };
        let left = self.at.left.iter().filter_map(|left| self.story.reminder(left.0, &self.at));
        left.fold(held, |said, reminder| format!("{said} {reminder}"))
    }

    fn carried(&self, item: &str) -> String {
        let mut things = self.story.movable.iter().map(|&thing| &self.story.things[thing]);
        match things.find(|thing| thing.label == item) {
            Some(thing) if thing.is(Status::Worn, &self.at) => format!("{} (worn)", thing.the),
            Some(thing) => thing.the.clone(),
            None => format!("the {item}"),
        }
    }

    /// The hand drawn as cards, which the full screen has in view already.
    pub fn hand(&self) -> Vec<Passage> {
        let (view, audience) = (self.cx.view, self.cx.audience);
        if audience.on_screen {
            return Vec::new();
        }
        let holding = (view.cards.clone(), view.items.clone(), audience.glyphs);
        let mut last = self.last_hand.0.borrow_mut();
        if last.0 != holding {
            let faces: Vec<_> = view.cards.iter().copied().map(Face::Up).collect();
            let rows = audience.deck.lines(&faces, Size::Small, audience.glyphs, 80);
            let picture = (!faces.is_empty()).then(|| Passage::picture(rows, self.holdings()));
            *last = (holding, picture);
        }
        last.1.iter().cloned().collect()
    }

    /// All that happened in a move, with each scene that it leads to told in such detail.
    pub fn tell(
        &self,
        Latest { from, choice, .. }: &Latest,
        detail: impl Fn(Id<Scene>) -> Detail,
    ) -> Vec<Passage> {
        let mut blocks = Vec::new();
        let (_, leads) = self.story.play(from, *choice, |part, at| {
            // Format 1 tells it all as things stand afterwards, even if a death has reset them.
            let at = if self.story.format == Format::One { &self.at } else { at };
            let then = Narrator { at: at.clone(), ..*self };
            blocks.push(match part {
                Part::Fetched(thing) => vec![then.fetched(thing).into()],
                Part::Happened(outcome) => then.happened(outcome, from),
                Part::Ticked(timer) => prose(timer.meanwhile.paragraphs(at)),
                Part::Led(Leads::Scene(scene)) if detail(scene) == Detail::None => Vec::new(),
                Part::Led(Leads::Scene(scene)) if detail(scene) == Detail::Brief => {
                    then.place_in_brief()
                }
                Part::Led(Leads::Nowhere | Leads::Scene(_)) => then.place(false),
                Part::Led(Leads::Stage(_)) => then.stage(),
                Part::Led(Leads::Death(id)) => then.last_page(&self.story.deaths[id]),
                Part::Led(Leads::Ending(id)) => then.last_page(&self.story.endings[id]),
            });
        });
        let is_dark = |at| self.story.darkness.holds(at);
        match leads {
            Leads::Nowhere if is_dark(from) != is_dark(&self.at) => blocks.push(self.place(false)),
            Leads::Death(_) => blocks.extend(self.revival()),
            Leads::Nowhere if blocks.iter().all(Vec::is_empty) => blocks.push(vec!["Done.".into()]),
            _ => {}
        }
        spaced(blocks)
    }

    fn fetched(&self, thing: Id<Thing>) -> String {
        let how = if self.story.is_in_sight(thing, &self.at) { "pick up" } else { "go back for" };
        format!("(First you {how} {}.)", self.story.things[thing].the)
    }

    /// Its text, and then what is inside anything that it has opened.
    fn happened(&self, outcome: &Outcome, before: &Position) -> Vec<Passage> {
        let things = &self.story.things;
        let is_opened = |&thing: &Id<Thing>| {
            let opens = |open| outcome.changes.contains(&Change::Set(Slot::Fact(open), 1));
            things[thing].status(Status::Open).is_some_and(opens) && things[thing].is_shut(before)
        };
        let opened = self.story.holders.iter().copied().filter(is_opened);
        let mut told = outcome.text.paragraphs(&self.at);
        told.extend(opened.filter_map(|thing| self.story.contents(thing, &self.at)));
        prose(told)
    }

    fn last_page(&self, page: &Page) -> Vec<Passage> {
        self.page(page.title.clone(), page)
    }

    fn revival(&self) -> [Vec<Passage>; 3] {
        let stage = &self.story.stages[self.at.stage].page.title;
        let back_to = match self.story.after_death {
            AfterDeath::Stage => format!("to the start of \"{stage}\""),
            AfterDeath::Move => "one move".to_owned(),
        };
        let again = format!("You have died. The story takes you back {back_to}.");
        [vec![again.into()], self.place(true), self.hand()]
    }

    pub fn about(&self) -> Vec<Passage> {
        let Story { title, blurb, deaths, endings, .. } = self.story;
        let (endings, deaths) = (count(endings.len(), "ending"), count(deaths.len(), "death"));
        let size = format!(
            "It has {endings} and {deaths}. Type rules for how to play, or help for the commands."
        );
        vec![Passage::Heading(title.clone()), format!("{blurb} {size}").trim().into()]
    }

    /// The first words of a story. The arcade has named the game, which may be its title too.
    pub fn opening(&self) -> Vec<Passage> {
        if self.cx.audience.on_screen {
            // The shelf has shown the cover and the frame names the stage, so one screen holds this.
            let stage = &self.story.stages[self.at.stage].page;
            let shown = picture(stage.picture(&self.at));
            return spaced([shown, self.text(stage), self.place(false), self.hand()]);
        }
        let Story { title, blurb, .. } = self.story;
        let mut cover = Vec::new();
        if title != Jacques::INFO.name {
            cover.push(Passage::Heading(title.clone()));
            cover.extend((!blurb.is_empty()).then(|| blurb.clone().into()));
        }
        spaced([cover, self.stage()])
    }
}

pub fn ending<'a>(cx: &TextContext<'a, Jacques>) -> Option<&'a Page> {
    cx.setup.endings.iter().find(|ending| Some(&ending.id) == cx.view.ending.as_ref())
}

pub fn gap() -> Passage {
    "".into()
}

/// Blocks of passages, with a gap between those that aren't empty.
pub fn spaced(blocks: impl IntoIterator<Item = Vec<Passage>>) -> Vec<Passage> {
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join(&gap())
}

pub fn prose(paragraphs: Vec<String>) -> Vec<Passage> {
    spaced(paragraphs.into_iter().map(|paragraph| vec![paragraph.into()]))
}

/// The prose says all that a story's picture shows, so it needs no words.
fn picture(rows: &[String]) -> Vec<Passage> {
    (!rows.is_empty()).then(|| Passage::picture(rows.to_vec(), "")).into_iter().collect()
}

pub fn numbered(options: impl IntoIterator<Item = String>) -> Vec<Passage> {
    (1..).zip(options).map(|(number, option)| format!("{number}. {option}").into()).collect()
}
