//! The story in words.

use std::sync::Arc;

use super::language::Command;
use super::parser::{Heard, Listener, Situation};
use super::rules::{Event, Jacques, Move};
use super::story::{Choice, Id, Leads, Page, Position, Story, paragraphs};
use crate::art::cards::{Face, Size};
use crate::cabinet::{Figure, Passage, Playable, Read, Reading, Summary, Text, TextContext, Then};
use crate::engine::Refusal;
use crate::engine::grammar::{count, list};

/// In a story this is a way out of a room, and not of the arcade.
const EXIT: &str = "exit";

#[derive(Default)]
pub struct StoryText {
    listener: Listener,
    /// The hints that were last drawn on, and how many of them have been given.
    hints: (Vec<String>, usize),
    /// How many scenes of a longer walk are still to be passed through without a look.
    passing: usize,
}

/// A scene, with its ids looked up.
struct Telling<'a> {
    cx: &'a TextContext<'a, Jacques>,
    story: &'a Story,
    at: Position,
}

impl<'a> Telling<'a> {
    fn of(cx: &'a TextContext<'a, Jacques>) -> Self {
        Self { cx, story: cx.setup, at: cx.view.position(cx.setup) }
    }

    fn situation(&self) -> Situation<'_> {
        let came_from = self.cx.view.came_from.as_ref();
        let came_from =
            came_from.and_then(|id| self.story.scenes.find(|scene| scene.page.id == *id));
        Situation::new(self.story, &self.at, came_from)
    }

    fn text(&self, page: &Page) -> Vec<Passage> {
        prose(page.text.paragraphs(&self.at.facts))
    }

    fn page(&self, heading: String, page: &Page) -> Vec<Passage> {
        spaced([
            vec![Passage::Heading(heading)],
            picture(page.picture(&self.at.facts)),
            self.text(page),
        ])
    }

    /// The scene under its own title, or under the stage's if it has none and `in_full`.
    fn place(&self, in_full: bool) -> Vec<Passage> {
        let (scene, stage) =
            (&self.story.scenes[self.at.scene].page, &self.story.stages[self.at.stage].page);
        let title = [&scene.title].into_iter().chain(in_full.then_some(&stage.title));
        let heading =
            title.filter(|title| !title.is_empty()).take(1).cloned().map(Passage::Heading);
        let rows =
            if in_full { self.story.picture(&self.at) } else { scene.picture(&self.at.facts) };
        spaced([heading.collect(), picture(rows), self.text(scene)])
    }

    fn stage(&self) -> Vec<Passage> {
        let stage = &self.story.stages[self.at.stage].page;
        spaced([self.page(stage.title.clone(), stage), self.place(false), self.hand()])
    }

    fn holdings(&self) -> String {
        let view = self.cx.view;
        let cards = list(view.cards.iter().map(|card| format!("the {}", card.name())), "and");
        let cards = format!("You hold {}.", if cards.is_empty() { "no cards" } else { &cards });
        match list(view.items.iter().map(|item| format!("the {item}")), "and") {
            items if items.is_empty() => cards,
            items => format!("{cards} You are carrying {items}."),
        }
    }

    /// The hand drawn as cards, which the full screen has in view already.
    fn hand(&self) -> Vec<Passage> {
        let faces: Vec<_> = self.cx.view.cards.iter().copied().map(Face::Up).collect();
        let rows = self.cx.audience.deck.lines(&faces, Size::Small, self.cx.audience.glyphs, 80);
        (!faces.is_empty()).then(|| Passage::picture(rows, self.holdings())).into_iter().collect()
    }

    fn choice(&self, id: &str) -> Option<&'a Choice> {
        self.story.choices.iter().find(|choice| choice.id == id)
    }

    fn chose(&self, choice: &Choice) -> Vec<Passage> {
        let told = prose(choice.text.paragraphs(&self.at.facts));
        if told.is_empty() && choice.leads == Leads::Nowhere { vec!["Done.".into()] } else { told }
    }

    fn died(&self, death: &Page) -> Vec<Passage> {
        let stage = &self.story.stages[self.at.stage].page.title;
        let again = format!("You have died. The story takes you back to the start of \"{stage}\".");
        let death = self.page(death.title.clone(), death);
        spaced([death, vec![again.into()], self.place(true), self.hand()])
    }

    fn options(&self) -> Vec<Passage> {
        let labels =
            self.story.open_choices(&self.at).map(|id| self.story.choices[id].label.clone());
        let mut options = numbered(labels);
        options.push("Type a number, or say it your own way.".into());
        options
    }

    fn play<Work>(&self, choices: &[Id<Choice>]) -> Then<Move, Work> {
        let moves = choices.iter().map(|&choice| Move(self.story.choices[choice].id.clone()));
        if choices.is_empty() { Then::Nothing } else { Then::Play(moves.collect()) }
    }

    /// The first words of a story. The arcade has named the game, which may be its title too.
    fn opening(&self) -> Vec<Passage> {
        let Story { title, blurb, .. } = self.story;
        let mut cover = Vec::new();
        if title != Jacques::INFO.name {
            cover.push(Passage::Heading(title.clone()));
            cover.extend((!blurb.is_empty()).then(|| blurb.clone().into()));
        }
        spaced([cover, self.stage()])
    }
}

impl Text<Jacques> for StoryText {
    fn describe(&self, cx: &TextContext<Jacques>) -> Vec<Passage> {
        let telling = Telling::of(cx);
        match ending(cx) {
            Some(ending) => telling.page(ending.title.clone(), ending),
            None => spaced([telling.place(true), telling.hand()]),
        }
    }

    fn open(&mut self, cx: &TextContext<Jacques>) -> Vec<Passage> {
        if cx.events.is_empty() { Telling::of(cx).opening() } else { self.describe(cx) }
    }

    /// Each move tells where it leads, so there is nothing to add.
    fn prompt(&self, _cx: &TextContext<Jacques>) -> Vec<Passage> {
        Vec::new()
    }

    fn narrate(&mut self, cx: &TextContext<Jacques>, event: &Event) -> Vec<Passage> {
        self.listener.drop_question();
        let telling = Telling::of(cx);
        match event {
            Event::Chose(id) => telling.choice(id).map_or_else(Vec::new, |choice| {
                let mut told = telling.chose(choice);
                told.extend((!told.is_empty() && choice.leads != Leads::Nowhere).then(gap));
                told
            }),
            Event::Entered(_) if self.passing > 0 => {
                self.passing -= 1;
                Vec::new()
            }
            Event::Entered(_) => telling.place(false),
            Event::Began(_) => telling.stage(),
            Event::Died(id) => {
                let death = telling.story.deaths.iter().find(|death| death.id == *id);
                death.map_or_else(Vec::new, |death| telling.died(death))
            }
            Event::Ended(_) => self.describe(cx),
        }
    }

    fn undone(&mut self, cx: &TextContext<Jacques>) -> Vec<Passage> {
        self.listener.drop_question();
        spaced([vec!["Undone.".into()], self.describe(cx)])
    }

    fn read(&mut self, cx: &TextContext<Jacques>, line: &str) -> Read<Jacques> {
        if cx.turn.is_over() {
            return Err(Refusal::new(
                "The story is over. Type undo to try another way, or restart.",
            ));
        }
        let telling = Telling::of(cx);
        let Heard { say, options, choices, command } =
            self.listener.hear(&telling.situation(), line)?;
        let steps = choices.iter().filter(|&&choice| telling.story.walk(choice).is_some());
        self.passing = steps.count().saturating_sub(1);
        let mut reading = match command {
            Some(Command::Look) => Reading::tell(self.describe(cx)),
            Some(Command::Inventory) => Reading::say(telling.holdings()),
            Some(Command::Options) => Reading::tell(telling.options()),
            Some(Command::Hint) => self.hint(cx)?,
            Some(Command::Undo) => Reading::default().then(Then::Undo(1)),
            // The listener has turned these into what they stand for.
            Some(Command::Again | Command::Back) | None => {
                Reading::tell(numbered(options)).then(telling.play(&choices))
            }
        };
        reading.say.splice(0..0, prose(say));
        if line.eq_ignore_ascii_case(EXIT) && choices.is_empty() {
            reading.say.push("To stop playing, type quit.".into());
        }
        Ok(reading)
    }

    fn hint(&mut self, cx: &TextContext<Jacques>) -> Read<Jacques> {
        if cx.turn.is_over() {
            return Ok(Reading::say("The story is over, and you are alive."));
        }
        self.listener.drop_question();
        self.listener.remember("hint");
        let Telling { story, at, .. } = Telling::of(cx);
        let pieces = story.hints(&at).pieces(&at.facts);
        let hints: Vec<String> = pieces.map(|hint| paragraphs(hint).join(" ")).collect();
        let given = if hints == self.hints.0 { self.hints.1 } else { 0 };
        let (number, all) = ((given + 1).min(hints.len()), hints.len());
        let said = match hints.get(number.saturating_sub(1)) {
            Some(hint) => format!("Hint {number} of {all}: {hint}"),
            None => "The story has no hint here, but options lists every move.".to_owned(),
        };
        self.hints = (hints, number);
        Ok(Reading::say(said))
    }

    fn summary(&self, cx: &TextContext<Jacques>) -> Summary {
        let title = ending(cx).map(|ending| ending.title.clone());
        let moves = cx.events.iter().filter(|event| matches!(event, Event::Chose(_))).count();
        let endings = count(cx.setup.endings.len(), "ending");
        Summary {
            headline: title.as_ref().map(|title| format!("The end: {title}")),
            remarks: vec![format!("{} has {endings}.", cx.setup.title).into()],
            figures: vec![Figure::new("Moves", [moves]), Figure::new("Deaths", [cx.view.deaths])],
            scores: vec![Some(cx.view.deaths.into())],
            discovery: title,
        }
    }
}

pub fn claims(cx: &TextContext<Jacques>, line: &str) -> bool {
    // Reading these here keeps numbers, questions and `again` in step.
    let is_own = ["look", "options", EXIT].iter().any(|own| own.eq_ignore_ascii_case(line));
    !cx.turn.is_over() && (is_own || Telling::of(cx).situation().claims(line))
}

pub fn as_typed(story: &Arc<Story>, mv: &Move) -> String {
    let choice = story.choices.iter().find(|choice| choice.id == mv.0);
    choice.map_or(&mv.0, |choice| &choice.label).clone()
}

pub fn ending<'a>(cx: &TextContext<'a, Jacques>) -> Option<&'a Page> {
    cx.setup.endings.iter().find(|ending| Some(&ending.id) == cx.view.ending.as_ref())
}

fn gap() -> Passage {
    "".into()
}

/// Blocks of passages, with a gap between those that aren't empty.
fn spaced(blocks: impl IntoIterator<Item = Vec<Passage>>) -> Vec<Passage> {
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join(&gap())
}

fn prose(paragraphs: Vec<String>) -> Vec<Passage> {
    spaced(paragraphs.into_iter().map(|paragraph| vec![paragraph.into()]))
}

/// The prose says all that a story's picture shows, so it needs no words.
fn picture(rows: &[String]) -> Vec<Passage> {
    (!rows.is_empty()).then(|| Passage::picture(rows.to_vec(), "")).into_iter().collect()
}

fn numbered(options: impl IntoIterator<Item = String>) -> Vec<Passage> {
    (1..).zip(options).map(|(number, option)| format!("{number}. {option}").into()).collect()
}
