//! The story in words: telling what happens, and answering what is typed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::aids::hints::Hints;
use super::aids::journal::Journal;
use super::aids::map::{Floor, Map};
use super::aids::topics::topics;
use super::coverage;
use super::history::History;
use super::language::Command;
use super::narration::{Detail, LastHand, Narrator, ending, gap, numbered, prose, spaced};
use super::parser::{self, Heard, Listener, Numbers, Situation};
use super::rules::{Event, Jacques, Move};
use super::story::{Format, Position, Story, varied};
use crate::engine::Refusal;
use crate::engine::grammar::{count, list};
use crate::engine::text::first_word;
use crate::playable::{Figure, Passage, Read, Reading, Summary, Text, TextContext, Then};

/// In a story this is a way out of a room, and not of the arcade.
const EXIT: &str = "exit";

/// The columns and rows that a floor of the map may take.
const MAP_IN_LINES: (usize, usize) = (79, 60);

#[derive(Default)]
pub struct StoryText {
    listener: Listener,
    pub(super) history: History,
    /// How a place that has been seen before is told.
    revisits: Detail,
    /// Every paragraph that has been shown.
    read: HashSet<String>,
    /// How often the map has been asked for, which the full screen shows in its own way.
    pub(super) maps_asked_for: usize,
    last_hand: LastHand,
    hints: Hints,
    /// How often each text that varies has been shown. It is no part of the game.
    shown: HashMap<String, usize>,
    /// How many scenes of a longer walk are still to be passed through without a look.
    passing: usize,
    /// The rest of a chain, which is set apart from the step before when it comes back.
    rest: Option<String>,
}

impl StoryText {
    /// Settles the text that varies, as the last thing before it is shown.
    fn varied(&mut self, said: Vec<Passage>, story: &Story) -> Vec<Passage> {
        let said = settled(said, story, |parts| {
            let times = self.shown.entry(parts.to_owned()).or_default();
            std::mem::replace(times, *times + 1)
        });
        for passage in &said {
            if let Passage::Prose(text) = passage
                && !self.read.contains(text)
            {
                self.read.insert(text.clone());
            }
        }
        said
    }

    /// A drawing of each floor that has more than one place. The full screen draws its own.
    fn map(&self, here: &Situation, is_drawn: bool) -> Vec<Passage> {
        let map = Map::of(self.history.places(), here);
        if map.floors().iter().all(Floor::is_one_place) {
            return map
                .floors()
                .iter()
                .flat_map(|floor| map.in_words(floor))
                .map(Passage::from)
                .collect();
        }
        let told = |floor| match map.in_words(floor) {
            lines if floor.is_one_place() || !is_drawn => {
                lines.into_iter().map(Passage::from).collect()
            }
            lines => {
                let drawing = Passage::picture(map.drawn(floor, MAP_IN_LINES), lines.join("\n"));
                [drawing]
                    .into_iter()
                    .chain(map.stairs(floor).into_iter().map(Passage::from))
                    .collect()
            }
        };
        spaced(map.floors().iter().map(told))
    }

    /// Whoever resumes a game has read the places that they have seen, if not in this sitting.
    fn topics(&self, here: &Situation) -> Vec<Passage> {
        let pages = self
            .history
            .places()
            .iter()
            .flat_map(|place| here.story.scenes[place.0].page.text.paragraphs(here.at));
        prose(topics(self.read.iter().cloned().chain(pages), here))
    }

    fn score(&self, cx: &TextContext<Jacques>, at: &Position) -> String {
        let (story, stages) = (cx.setup, cx.setup.stages.len());
        let progress = match Journal::of(story, at).points {
            Some((earned, most)) => {
                format!("You have {earned} of {}. ", count(most as usize, "point"))
            }
            None if stages > 1 => format!("This is stage {} of {stages}. ", at.stage.index() + 1),
            None => String::new(),
        };
        let (moves, deaths) =
            (count(self.history.moves(), "move"), count(cx.view.deaths as usize, "death"));
        format!(
            "{progress}So far: {moves} and {deaths}. The high scores go to those who die least."
        )
    }

    fn scene(&self, cx: &TextContext<Jacques>) -> Vec<Passage> {
        let narrator = Narrator::of(cx, &self.last_hand);
        match ending(cx) {
            Some(ending) => narrator.page(ending.title.clone(), ending),
            None => spaced([narrator.place(true), narrator.hand()]),
        }
    }

    fn give_hint(&mut self, cx: &TextContext<Jacques>, subject: Option<&str>) -> Vec<Passage> {
        self.listener.drop_question();
        self.listener.remember(Command::Hint);
        let (story, at) = (cx.setup, cx.view.position(cx.setup));
        prose(match subject {
            Some(subject) => self.hints.about(subject, story, &at),
            None => self.hints.next(story, &at),
        })
    }

    /// Answers a word about the game. One that the arcade has is passed on to it.
    fn obey(&mut self, command: Command, line: &str, cx: &TextContext<Jacques>) -> Read<Jacques> {
        let narrator = Narrator::of(cx, &self.last_hand);
        let shared = |line: &str| Reading { rest: Some(line.to_owned()), ..Reading::default() };
        Ok(match command {
            Command::Look => Reading::tell(self.scene(cx)),
            Command::Inventory => Reading::say(narrator.holdings()),
            Command::Exits => Reading::say(parser::exits(&narrator.situation())),
            Command::Map => {
                self.maps_asked_for += 1;
                Reading::tell(self.map(&narrator.situation(), !cx.audience.on_screen))
            }
            Command::Journal => Reading::tell(Journal::of(cx.setup, &narrator.at).passages()),
            Command::Topics => Reading::tell(self.topics(&narrator.situation())),
            Command::Score => Reading::say(self.score(cx, &narrator.at)),
            Command::About => Reading::tell(narrator.about()),
            Command::Options => Reading::say("Type a number, or say it your own way."),
            Command::Hint => {
                let at = cx.view.position(cx.setup);
                Reading::tell(prose(self.hints.for_line(line, cx.setup, &at)))
            }
            Command::Undo => Reading::default().then(Then::Undo(1)),
            Command::Verbose => {
                self.revisits = Detail::Full;
                Reading::say("Every place is described in full, every time.")
            }
            Command::Brief => {
                self.revisits = Detail::Brief;
                Reading::say(
                    "A place that you have seen before is described in brief. Type look for all of it.",
                )
            }
            Command::Save => Reading::say("To write the game to a file, name one: save game.toml"),
            Command::Transcript => shared("transcript"),
            Command::Redo => shared("redo"),
            Command::Help => shared("help"),
            Command::Restore => shared("restore"),
            Command::Restart => shared("restart"),
            Command::Quit => shared("quit"),
            // The listener has turned these into what they stand for.
            Command::Again | Command::Back | Command::Yes | Command::No => Reading::default(),
        })
    }
}

impl Text<Jacques> for StoryText {
    fn describe(&self, cx: &TextContext<Jacques>) -> Vec<Passage> {
        // This repeats what the player has read, so nothing moves on.
        let last_shown = |parts: &str| self.shown.get(parts).map_or(0, |times| times - 1);
        settled(self.scene(cx), cx.setup, last_shown)
    }

    fn open(&mut self, cx: &TextContext<Jacques>) -> Vec<Passage> {
        self.history.follow(cx.events, cx.setup);
        coverage::note(cx, None);
        if cx.events.is_empty() {
            self.varied(Narrator::of(cx, &self.last_hand).opening(), cx.setup)
        } else {
            self.describe(cx)
        }
    }

    /// Each move tells where it leads, so there is nothing to add.
    fn prompt(&self, _cx: &TextContext<Jacques>) -> Vec<Passage> {
        Vec::new()
    }

    fn narrate(&mut self, cx: &TextContext<Jacques>, event: &Event) -> Vec<Passage> {
        coverage::note(cx, Some(event));
        self.listener.drop_question();
        self.history.follow(cx.events, cx.setup);
        if !matches!(event, Event::Chose(_)) {
            self.listener.leave_scene();
        }
        // A move is told whole at its first event, and only the latest can be told at all.
        let is_latest = || {
            let last = cx.events.iter().rfind(|event| matches!(event, Event::Chose(_)));
            last.is_some_and(|last| std::ptr::eq(last, event))
        };
        let Some(latest) = cx.view.latest.as_ref().filter(|_| is_latest()) else {
            return Vec::new();
        };
        let is_passed = self.passing > 0 && cx.setup.walk(latest.choice).is_some();
        self.passing -= usize::from(is_passed);
        let detail = |scene| match self.history.was_seen_before_the_last_move(scene) {
            _ if is_passed => Detail::None,
            true => self.revisits,
            false => Detail::Full,
        };
        self.varied(Narrator::of(cx, &self.last_hand).tell(latest, detail), cx.setup)
    }

    fn undone(&mut self, cx: &TextContext<Jacques>) -> Vec<Passage> {
        self.listener.drop_question();
        let undone = self.history.follow(cx.events, cx.setup);
        let said = match list(undone.iter().map(|&id| &cx.setup.choices[id].label), "and") {
            labels if labels.is_empty() => "Undone.".to_owned(),
            labels => format!("Undone: {labels}."),
        };
        spaced([vec![said.into()], self.describe(cx)])
    }

    fn read(&mut self, cx: &TextContext<Jacques>, line: &str) -> Read<Jacques> {
        if cx.turn.is_over() {
            return Err(Refusal::new(
                "The story is over. Type undo to try another way, or restart.",
            ));
        }
        self.history.follow(cx.events, cx.setup);
        if let Some(subject) = hint_subject(line).filter(|_| !cx.setup.puzzles.is_empty()) {
            let hint = self.give_hint(cx, Some(subject));
            return Ok(Reading::tell(self.varied(hint, cx.setup)));
        }
        let (narrator, story) = (Narrator::of(cx, &self.last_hand), cx.setup);
        let numbers = if cx.audience.piped { Numbers::AreMoves } else { Numbers::NeedAList };
        let Heard { say, options, choices, command, rest } =
            self.listener.hear(narrator.situation(), line, numbers)?;
        let steps = choices.iter().filter(|&&choice| story.walk(choice).is_some());
        self.passing = steps.count().saturating_sub(1);
        let moves: Vec<_> = choices.iter().map(|&id| Move(story.choices[id].id.clone())).collect();
        let mut reading = match command {
            Some(command) => self.obey(command, line, cx)?,
            None if moves.is_empty() => Reading::default(),
            None => Reading::default().then(Then::Play(moves)),
        };
        reading.say.splice(0..0, prose(say).into_iter().chain(numbered(options)));
        // A command that the arcade has just declined would only come back here.
        reading.rest = reading.rest.filter(|shared| shared != line).or(rest);
        let is_later_step = std::mem::replace(&mut self.rest, reading.rest.clone())
            .is_some_and(|rest| rest == line);
        if is_later_step && !(reading.say.is_empty() && choices.is_empty()) {
            reading.say.insert(0, gap());
        }
        if line.eq_ignore_ascii_case(EXIT) && choices.is_empty() {
            reading.say.push("To stop playing, type quit.".into());
        }
        Ok(Reading { say: self.varied(reading.say, story), ..reading })
    }

    fn hint(&mut self, cx: &TextContext<Jacques>) -> Read<Jacques> {
        if cx.turn.is_over() {
            return Ok(Reading::say("The story is over, and you are alive."));
        }
        let hint = self.give_hint(cx, None);
        Ok(Reading::tell(self.varied(hint, cx.setup)))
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

fn settled(
    mut said: Vec<Passage>,
    story: &Story,
    mut times_shown: impl FnMut(&str) -> usize,
) -> Vec<Passage> {
    for passage in said.iter_mut().filter(|_| story.format == Format::Two) {
        if let Passage::Prose(text) = passage
            && text.contains('|')
        {
            *text = varied(text, &mut times_shown);
        }
    }
    said
}

/// The "safe" of "hint safe".
fn hint_subject(line: &str) -> Option<&str> {
    let (word, rest) = first_word(line);
    (["hint", "hints"].contains(&&*word) && !["", "please"].contains(&rest)).then_some(rest)
}

pub fn overrides_command(cx: &TextContext<Jacques>, line: &str) -> bool {
    // Reading these here keeps numbers, questions and `again` in step.
    let is_own = ["look", "options", EXIT].iter().any(|own| own.eq_ignore_ascii_case(line));
    !cx.turn.is_over()
        && (is_own
            || parser::claims(line, &Situation::new(cx.setup, &cx.view.position(cx.setup), None)))
}

pub fn as_typed(story: &Arc<Story>, mv: &Move) -> String {
    let choice = story.ids.choices.get(&mv.0).map(|&choice| &story.choices[choice]);
    choice.map_or(&mv.0, |choice| &choice.label).clone()
}
