//! The conversation: what "it", "again" and a number mean, and the answer to a question just asked.

use super::answers::{agreement, completed, option_number, singled_out};
use super::caution::cautious;
use super::meaning::{Entry, Gap, Meaning, Pick};
use super::mentioned::Mentioned;
use super::places::back;
use super::reading::{Reading, meaning, parse, read};
use super::situation::Situation;
use crate::engine::Refusal;
use crate::engine::grammar::count;
use crate::engine::text::yes_or_no;
use crate::games::jacques::language::{Class, Command, Noun, words};
use crate::games::jacques::story::{Change, Choice, FactKind, Id, Scene, Slot, Stowing};

/// Room for a whole walkthrough on one line.
const MOST_WORDS: usize = 500;

const NUDGE: &str = "Try a verb and a noun, or type look, cards, options or hint.";

#[derive(Default)]
pub struct Listener {
    mentioned: Mentioned,
    last_command: Option<String>,
    pub(super) question: Option<Question>,
    /// The list last shown, and where.
    list: Option<(Id<Scene>, Vec<Entry>)>,
    /// The rest of a chain in which something has just come to nothing.
    after_a_failure: Option<String>,
}

/// What the next line may answer.
pub(super) enum Question {
    Offer(Id<Choice>),
    Which,
    Missing(Gap),
    /// The story's reply to these words asked something, such as "With what?".
    Reply(String),
}

/// What a number means while no list has been shown in the scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// A program has the list already, as `moves`.
    AreMoves,
    NeedAList,
}

/// What to say, and then what to do.
#[derive(Default)]
pub struct Heard {
    pub say: Vec<String>,
    /// To be listed with numbers.
    pub options: Vec<String>,
    pub choices: Vec<Id<Choice>>,
    pub command: Option<Command>,
    /// What is left of the line, to be heard once this has been done.
    pub rest: Option<String>,
}

impl Listener {
    /// Anything else that happens leaves a question behind.
    pub fn drop_question(&mut self) {
        self.question = None;
    }

    pub fn leave_scene(&mut self) {
        self.list = None;
    }

    pub fn remember(&mut self, command: &str) {
        self.last_command = Some(command.to_owned());
    }

    pub fn hear(
        &mut self,
        here: &Situation,
        line: &str,
        numbers: Numbers,
    ) -> Result<Heard, Refusal> {
        if line.len() > MOST_WORDS
            && words(line).iter().filter(|word| !word.is(Class::Stop)).count() > MOST_WORDS
        {
            return Err(Refusal::new(format!("That is over {MOST_WORDS} words. {NUDGE}")));
        }
        self.list.take_if(|(scene, _)| *scene != here.at.scene);
        let follows_a_failure = self.after_a_failure.take().is_some_and(|rest| rest == line);
        let reading = self.understand(here, line, numbers)?;
        self.carry_out(cautious(reading, follows_a_failure, here), here)
    }

    fn understand(
        &mut self,
        here: &Situation,
        line: &str,
        numbers: Numbers,
    ) -> Result<Reading, Refusal> {
        let question = self.question.take();
        let mut reading =
            self.answer(question, line, here).unwrap_or_else(|| read(line, &self.mentioned, here));
        if let Some(number) = option_number(&reading.text) {
            reading.meaning = self.numbered(number, reading.meaning, numbers, here)?;
            reading.text.clear();
        }
        // What one line stands for may stand for another: "again" for "go on" for "continue".
        for _ in 0..3 {
            let line = match &reading.meaning {
                Meaning::Instead(line) => line,
                Meaning::Command(Command::Again) => {
                    self.last_command.as_ref().ok_or(Refusal::new("There is nothing to repeat."))?
                }
                _ => break,
            };
            let Reading { meaning, deed, text, mentioned, .. } =
                read(line, &reading.mentioned, here);
            reading = Reading { meaning, deed, text, mentioned, ..reading };
        }
        Ok(reading)
    }

    /// Reads a choice's id, a yes, a no, or the answer to a question. `None` for any other line.
    fn answer(&self, question: Option<Question>, line: &str, here: &Situation) -> Option<Reading> {
        let plain = |meaning| Reading::of(meaning, &self.mentioned);
        if let Some(&id) =
            here.story.ids.choices.get(line).filter(|&&id| !here.story.choices[id].is_secret)
        {
            return Some(plain(picked(&Pick::Choice(id), here)));
        }
        let Some(question) = question else {
            return yes_or_no(line).and_then(|is_yes| self.unasked(is_yes, line, here));
        };
        let said = parse(line, here);
        match (question, agreement(line, &said)) {
            (Question::Offer(id), Some(true)) => Some(plain(Meaning::Choose(id))),
            (Question::Offer(_), Some(false)) => Some(plain(Meaning::Refrain)),
            (Question::Which | Question::Missing(_), Some(false))
                if !line.eq_ignore_ascii_case("n") =>
            {
                Some(plain(Meaning::Refrain))
            }
            (_, Some(is_yes)) => self.unasked(is_yes, line, here),
            (Question::Which, None) => {
                singled_out(&self.list.as_ref()?.1, line).map(|pick| plain(picked(pick, here)))
            }
            (Question::Missing(gap), None) => {
                Some(read(&completed(&gap, line, &said, here)?, &self.mentioned, here))
            }
            (Question::Reply(before), None) => {
                let reading = read(
                    &completed(&Gap::after(before), &format!("the {line}"), &said, here)?,
                    &self.mentioned,
                    here,
                );
                matches!(reading.meaning, Meaning::Choose(_)).then_some(reading)
            }
            (Question::Offer(_), None) => None,
        }
    }

    /// A yes or no that answers the story's own question, if it asks one. Otherwise `n` is north.
    fn unasked(&self, is_yes: bool, line: &str, here: &Situation) -> Option<Reading> {
        let is_written =
            |reading: &Reading| matches!(reading.meaning, Meaning::Choose(_) | Meaning::Reply(_));
        let [as_typed, in_full] =
            [line, if is_yes { "yes" } else { "no" }].map(|line| read(line, &self.mentioned, here));
        let is_north = as_typed.text.eq_ignore_ascii_case("n");
        match (is_written(&as_typed), is_written(&in_full)) {
            (false, true) => Some(in_full),
            (false, false) if !is_north => Some(Reading {
                meaning: Meaning::Stock(format!("Nobody has asked you anything. {NUDGE}")),
                ..in_full
            }),
            _ => None,
        }
    }

    /// A number that is no entry may still be a card or a combination, as `otherwise` has it.
    fn numbered(
        &mut self,
        number: usize,
        otherwise: Meaning,
        numbers: Numbers,
        here: &Situation,
    ) -> Result<Meaning, Refusal> {
        let moves = moves(here);
        let list = self.list.as_ref().map_or(&moves, |(_, list)| list);
        match (number.checked_sub(1).and_then(|index| list.get(index)), otherwise) {
            (Some(_), _) if self.list.is_none() && numbers == Numbers::NeedAList => {
                Ok(Meaning::Command(Command::Options))
            }
            (Some((_, pick)), _) => Ok(picked(pick, here)),
            (None, written @ (Meaning::Choose(_) | Meaning::Reply(_) | Meaning::Which(_))) => {
                Ok(written)
            }
            (None, _) => Err(Refusal::new(format!(
                "There is no option {number}: the list has {}. Type options to see every move.",
                count(list.len(), "option")
            ))),
        }
    }

    fn carry_out(&mut self, reading: Reading, here: &Situation) -> Result<Heard, Refusal> {
        let Reading { meaning, text, rest, slip, mentioned, .. } = reading;
        let has_failed = matches!(meaning, Meaning::Reply(_) | Meaning::Stock(_));
        let is_barred = matches!(meaning, Meaning::Cannot(_) | Meaning::PartWay(_));
        let is_guess = matches!(meaning, Meaning::Guess(_));
        let mut heard = self.respond(meaning, &text, here)?;
        match (slip, &self.question) {
            (Some(word), Some(Question::Offer(_))) => {
                heard.say[0].insert_str(0, &format!("I don't know the word \"{word}\". "))
            }
            (Some(_), _) if !is_guess => {
                heard.say.insert(0, format!("(Taking that as \"{text}\".)"))
            }
            _ => {}
        }

        let made = heard.choices.last().map(|&id| &here.story.choices[id]);
        // The same number, or another yes, would be a different move next time.
        let repeatable =
            Some(text).filter(|text| !text.is_empty()).or(made.map(|made| made.label.clone()));
        self.last_command = repeatable.or(self.last_command.take());
        // A place that has just been walked to is not what "it" means there.
        if heard.choices.last().is_none_or(|&id| here.story.walk(id).is_none()) {
            let it = made.and_then(|made| gained(made, here)).or(mentioned.it);
            self.mentioned = Mentioned { it, ..mentioned };
        }

        let is_final =
            matches!(heard.choices[..], [id] if here.story.follow(here.at, id).1.is_final());
        let is_asking =
            self.question.as_ref().is_some_and(|asked| !matches!(asked, Question::Reply(_)));
        heard.say.extend((is_barred && rest.is_some()).then(|| "(You stop there.)".into()));
        heard.rest = rest.filter(|_| !is_barred && !is_final && !is_asking);
        self.after_a_failure = heard.rest.clone().filter(|_| has_failed);
        Ok(heard)
    }

    fn respond(
        &mut self,
        meaning: Meaning,
        text: &str,
        here: &Situation,
    ) -> Result<Heard, Refusal> {
        // A secret choice is called what the player called it.
        let is_secret = |id: Id<Choice>| here.story.choices[id].is_secret;
        let label =
            |id: Id<Choice>| if is_secret(id) { text } else { &here.story.choices[id].label };
        let saying = |text: String| Heard { say: vec![text], ..Heard::default() };
        Ok(match meaning {
            Meaning::Choose(id) => Heard { choices: vec![id], ..Heard::default() },
            Meaning::Several(choices) => Heard { choices, ..Heard::default() },
            Meaning::PartWay(choices) => {
                Heard { choices, ..saying("(You set off, but don't get all the way.)".into()) }
            }
            Meaning::Guess(id) if here.story.is_harmless(here.at, id) => {
                let taken =
                    (!is_secret(id)).then(|| format!("(Taking that as \"{}\".)", label(id)));
                Heard { choices: vec![id], say: Vec::from_iter(taken), ..Heard::default() }
            }
            Meaning::Guess(id) => {
                self.question = Some(Question::Offer(id));
                saying(format!("Do you mean \"{}\"? (yes or no)", label(id)))
            }
            Meaning::Which(list) => {
                self.question = Some(Question::Which);
                Heard { options: self.show(list, here), ..saying("Which do you mean?".into()) }
            }
            Meaning::Missing(gap) => {
                let heard = saying(gap.question.clone());
                self.question = Some(Question::Missing(gap));
                heard
            }
            Meaning::Command(Command::Back) => self.respond(back(here), text, here)?,
            Meaning::Command(command) => {
                let options = (command == Command::Options).then(|| self.show(moves(here), here));
                Heard {
                    command: Some(command),
                    options: options.unwrap_or_default(),
                    ..Heard::default()
                }
            }
            Meaning::Reply(say) => {
                let asks = say.iter().any(|paragraph| paragraph.contains('?'));
                self.question = asks.then(|| Question::Reply(text.to_owned()));
                Heard { say, ..Heard::default() }
            }
            Meaning::Description(say) | Meaning::Cannot(say) => Heard { say, ..Heard::default() },
            Meaning::Stock(answer) => saying(answer),
            Meaning::Refrain => saying("Very well: you don't. What will you do instead?".into()),
            Meaning::Unknown(why) => return Err(Refusal::new(format!("{why} {NUDGE}"))),
            Meaning::Instead(_) => {
                return Err(Refusal::new(format!("I can't see how to do that here. {NUDGE}")));
            }
        })
    }

    fn show(&mut self, list: Vec<Entry>, here: &Situation) -> Vec<String> {
        let names = list.iter().map(|(name, _)| name.clone()).collect();
        self.list = Some((here.at.scene, list));
        names
    }
}

/// What a choice picks up, which is what "it" means next.
fn gained(choice: &Choice, here: &Situation) -> Option<Noun> {
    let gain = |change: &Change| {
        if let Change::Set(Slot::Fact(fact), 1) = change { Some(*fact) } else { None }
    };
    let again = if let Some(Stowing::TakeAgain(thing)) = choice.stows {
        here.story.things[thing].held
    } else {
        None
    };
    let gains = choice.does.changes.iter().filter_map(gain).chain(again);
    let name = gains.map(|fact| &here.story.facts[fact]).find_map(|fact| match fact.kind {
        FactKind::Card(card) => Some(card.name()),
        FactKind::Item => Some(fact.name.clone()),
        FactKind::Flag | FactKind::Once => None,
    });
    Some(parse(&format!("the {}", name?), here).pop()?.objects.pop()?.noun)
}

fn picked(pick: &Pick, here: &Situation) -> Meaning {
    match pick {
        Pick::Choice(id) if here.story.is_open(*id, here.at) => Meaning::Choose(*id),
        Pick::Choice(id) => Meaning::Unknown(format!(
            "\"{}\" is not open to you now.",
            here.story.choices[*id].label
        )),
        Pick::Deed(deed) => meaning(deed, here),
    }
}

fn moves(here: &Situation) -> Vec<Entry> {
    here.listed_choices()
        .map(|id| (here.story.choices[id].label.clone(), Pick::Choice(id)))
        .collect()
}
