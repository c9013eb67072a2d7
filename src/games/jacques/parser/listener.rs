//! The conversation: what "again", "oops" and a number mean, and the answer to a question just asked.

use super::answers::{Numbers, agreement, completed, option_number, singled_out};
use super::attempt::Attempt;
use super::chain::{Chain, Progress, Step, parse};
use super::meaning::{Entry, Gap, Meaning, Move, Pick, interpret, meaning};
use super::memory::Memory;
use super::places::back;
use super::safety::{Doubts, Verdict, explained, judge};
use super::situation::Situation;
use super::spelling::{figures_joined, mended};
use super::suggestions::NUDGE;
use super::written::written_whole;
use crate::engine::Refusal;
use crate::engine::grammar::count;
use crate::games::jacques::language::{
    Action, Class, Command, Joint, Mood, Noun, Preposition, Word, WordSet, words,
};
use crate::games::jacques::story::{Choice, Id, Scene};

/// Room for a whole walkthrough on one line.
const MOST_WORDS: usize = 500;

#[derive(Default)]
pub struct Listener {
    memory: Memory,
    /// What `again` repeats.
    last: Option<Repeat>,
    /// The last line, if it made no move, for `oops` to mend.
    mendable: Option<String>,
    pub(super) question: Option<Question>,
    /// The list last shown, and where.
    list: Option<(Id<Scene>, Vec<Entry>)>,
    /// The rest of the last line, which the arcade hands back once a move has been made.
    chain: Option<Chain>,
}

#[derive(Clone)]
enum Repeat {
    Action(Box<Action>),
    /// The same number, or another yes, would be a different move next time.
    Choice(Id<Choice>),
    Command(Command),
}

/// What the next line may answer.
pub(super) enum Question {
    Offer(Id<Choice>),
    Which,
    Missing(Gap),
    /// The story's reply to this asked something, such as "With what?".
    Reply(Action),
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

impl Heard {
    fn saying(text: impl Into<String>) -> Self {
        Self { say: vec![text.into()], ..Self::default() }
    }
}

impl Step {
    /// A meaning that came from no action.
    fn of(meaning: Meaning, here: &Situation) -> Self {
        Self {
            attempt: Attempt::unprompted(Action::default(), here),
            meaning,
            slip: None,
            doubts: Doubts::default(),
        }
    }
}

impl Listener {
    /// Anything else that happens leaves a question behind.
    pub fn drop_question(&mut self) {
        self.question = None;
    }

    pub fn leave_scene(&mut self) {
        self.list = None;
    }

    pub fn remember(&mut self, command: Command) {
        self.last = Some(Repeat::Command(command));
    }

    pub fn hear(
        &mut self,
        mut here: Situation,
        line: &str,
        numbers: Numbers,
    ) -> Result<Heard, Refusal> {
        self.list.take_if(|(scene, _)| *scene != here.at.scene);
        self.memory.arrive(here.at.scene);
        here.told = self.memory.told.clone();
        let (step, chain) = match self.chain.take().filter(|chain| chain.rest() == Some(line)) {
            Some(chain) => self.next_of(chain, &here),
            None => self.begin(line, &here)?,
        };
        let step = self.looked_up(step, numbers, &here)?;
        here.told = Default::default();
        self.carry_out(step, chain, &here)
    }

    fn next_of(&mut self, mut chain: Chain, here: &Situation) -> (Step, Chain) {
        let step = chain.next(&mut self.memory, here);
        (
            step.unwrap_or_else(|| {
                Step::of(Meaning::Unknown(format!("What will you do? {NUDGE}")), here)
            }),
            chain,
        )
    }

    /// Reads a new line, which may be a choice's id, a correction or an answer.
    fn begin(&mut self, typed: &str, here: &Situation) -> Result<(Step, Chain), Refusal> {
        let (question, ids) = (self.question.take(), &here.story.ids.choices);
        let line = self
            .mendable
            .take()
            .and_then(|last| mended(&last, typed, here))
            .unwrap_or_else(|| typed.to_owned());
        let said = words(&line);
        if said.iter().filter(|word| !word.is(Class::Stop)).count() > MOST_WORDS {
            return Err(Refusal::new(format!("That is over {MOST_WORDS} words. {NUDGE}")));
        }
        let by_id = ids
            .get(typed)
            .filter(|&&id| !here.story.choices[id].is_secret)
            .map(|&id| picked(id, here));
        if let Some(meaning) = by_id.or_else(|| written_whole(&said, here)) {
            return Ok((Step::of(meaning, here), Chain::default()));
        }
        let mut actions = self.as_a_code(&line, here).unwrap_or_else(|| parse(&said, here));
        if let Some(step) = self.answer(question.as_ref(), &said, &mut actions, here) {
            return Ok((step, Chain::default()));
        }
        let agrees = actions.first().is_some_and(|first| first.command == Some(Command::Yes));
        let (mut step, chain) = self.next_of(Chain::new(&line, actions), here);
        if let Some(Question::Offer(offered)) = question {
            step.meaning = match step.meaning {
                // "Yes, open the door".
                Meaning::Move(found) if agrees && found.choice == offered => picked(offered, here),
                Meaning::Remark(_) => {
                    self.question = question;
                    Meaning::Remark("Nothing has been done yet. Please say yes or no.".into())
                }
                other => other,
            };
        }
        self.mendable = Some(line);
        Ok((step, chain))
    }

    /// "Dial 1-9-3-4", if that is a secret choice.
    fn as_a_code(&self, line: &str, here: &Situation) -> Option<Vec<Action>> {
        let actions = parse(&words(&figures_joined(line)?), here);
        let (_, meaning) = interpret(actions.first()?, &self.memory, here);
        matches!(meaning, Meaning::Move(found) if here.story.choices[found.choice].is_secret)
            .then_some(actions)
    }

    /// Takes a line as the answer to a question. One that supplies a noun becomes the whole action.
    fn answer(
        &self,
        question: Option<&Question>,
        said: &[Word],
        actions: &mut Vec<Action>,
        here: &Situation,
    ) -> Option<Step> {
        let plain = |meaning| Some(Step::of(meaning, here));
        let is_north = actions.first()?.objects.iter().any(|object| object.noun.is(Class::Compass));
        let whole = match (question?, agreement(actions.iter())) {
            (Question::Offer(id), Some(true)) => return plain(picked(*id, here)),
            (Question::Offer(_), Some(false)) => return plain(Meaning::Refrain),
            (Question::Which | Question::Missing(_), Some(false)) if !is_north => {
                return plain(Meaning::Refrain);
            }
            (Question::Which, None) => {
                return Some(entry(singled_out(&self.list.as_ref()?.1, said)?, here));
            }
            (Question::Missing(gap), None) => completed(gap, said, actions, here)?,
            (Question::Reply(action), None) => {
                [None, Some(Preposition::with())].into_iter().find_map(|preposition| {
                    let whole = completed(
                        &Gap { preposition, ..Gap::object_of("", action) },
                        said,
                        actions,
                        here,
                    )?;
                    matches!(interpret(&whole, &self.memory, here).1, Meaning::Move(_))
                        .then_some(whole)
                })?
            }
            _ => return None,
        };
        *actions = vec![whole];
        None
    }

    /// Turns a number, "again" or "back" into what it stands for.
    fn looked_up(
        &mut self,
        step: Step,
        numbers: Numbers,
        here: &Situation,
    ) -> Result<Step, Refusal> {
        if let Some(number) = option_number(&step.attempt.action.words) {
            return self.numbered(number, step, numbers, here);
        }
        let is_unsure = step.slip.is_some()
            || matches!(step.attempt.action.mood, Mood::Wondering | Mood::Question);
        let meaning = match step.meaning {
            Meaning::Command(Command::Again) => {
                match self.last.clone().ok_or(Refusal::new("There is nothing to repeat."))? {
                    Repeat::Action(action) => {
                        let (attempt, meaning) = interpret(&action, &self.memory, here);
                        return self.looked_up(Step { attempt, meaning, ..step }, numbers, here);
                    }
                    Repeat::Choice(id) => return Ok(Step::of(picked(id, here), here)),
                    Repeat::Command(command) => {
                        return Ok(Step::of(Meaning::Command(command), here));
                    }
                }
            }
            Meaning::Command(Command::Back) => back(&step.attempt, here),
            Meaning::Command(command) if is_unsure => explained(command),
            meaning => meaning,
        };
        Ok(Step { meaning, ..step })
    }

    /// A number that is no entry may still be a card or a combination.
    fn numbered(
        &self,
        number: usize,
        step: Step,
        numbers: Numbers,
        here: &Situation,
    ) -> Result<Step, Refusal> {
        let moves = moves(here);
        let list = self.list.as_ref().map_or(&moves, |(_, list)| list);
        match number.checked_sub(1).and_then(|index| list.get(index)) {
            Some(_) if self.list.is_none() && numbers == Numbers::NeedAList => {
                Ok(Step::of(Meaning::Command(Command::Options), here))
            }
            Some((_, pick)) => Ok(entry(pick, here)),
            None if step.meaning.is_written() => Ok(step),
            None => Err(Refusal::new(format!(
                "There is no option {number}: the list has {}. Type options to see every move.",
                count(list.len(), "option")
            ))),
        }
    }

    fn carry_out(
        &mut self,
        step: Step,
        mut chain: Chain,
        here: &Situation,
    ) -> Result<Heard, Refusal> {
        let Step { attempt, meaning, slip, doubts } = step;
        let action = &attempt.action;
        let is_idle = matches!(
            meaning,
            Meaning::Stock(_) | Meaning::Unsure(_) | Meaning::Remark(_) | Meaning::CatchAll(_)
        );
        let has_failed = is_idle || matches!(meaning, Meaning::Reply(_));
        let is_barred = matches!(meaning, Meaning::Cannot(_) | Meaning::PartWay(_));
        // "Cut the ribbon and open it": what has been done needs no refusal after it.
        let is_afterthought = (is_idle || matches!(meaning, Meaning::Missing(_)))
            && chain.progress == Progress::Moved
            && action.joint != Joint::NewStep;
        let is_about_something = !matches!(meaning, Meaning::Command(_) | Meaning::Unknown(_));
        let mut heard = match meaning {
            _ if is_afterthought => Heard::default(),
            Meaning::Move(found) => self.weigh(found, action, doubts, here),
            meaning => self.respond(meaning, action, here)?,
        };
        match (slip, &self.question) {
            (Some(word), Some(Question::Offer(_))) => {
                heard.say[0].insert_str(0, &format!("I don't know the word \"{word}\". "))
            }
            (Some(_), _) if heard.choices.is_empty() => {
                heard.say.insert(0, taken_as(&Noun::of(&action.words).to_string()))
            }
            _ => {}
        }
        // "Hello, who are you?" may be two ways to get one answer.
        if heard.say == std::mem::replace(&mut chain.said, heard.say.clone())
            && action.joint != Joint::NewStep
        {
            heard.say.clear();
        }
        // A place that has just been walked to is not what "it" means there.
        if is_about_something
            && heard.choices.last().is_none_or(|&id| here.story.walk(id).is_none())
        {
            self.memory.note_attempt(&attempt, here);
        }
        self.remember_all(&heard, attempt.action, !is_idle, here);
        let is_final =
            matches!(heard.choices[..], [id] if here.story.follow(here.at, id).1.is_final());
        let is_asking =
            self.question.as_ref().is_some_and(|asked| !matches!(asked, Question::Reply(_)));
        heard.say.extend(chain.rest().filter(|_| is_barred).map(|_| "(You stop there.)".into()));
        heard.rest =
            chain.rest().filter(|_| !is_barred && !is_final && !is_asking).map(str::to_owned);
        chain.progress = match heard.choices.is_empty() && !is_afterthought {
            true if has_failed => Progress::Failed,
            true => Progress::Looked,
            false => Progress::Moved,
        };
        self.chain = heard.rest.is_some().then_some(chain);
        Ok(heard)
    }

    fn remember_all(&mut self, heard: &Heard, action: Action, is_prose: bool, here: &Situation) {
        let made = heard.choices.last().copied();
        let is_repeatable = !action.words.is_empty() && action.command != Some(Command::Again);
        let repeat = if is_repeatable {
            Some(Repeat::Action(Box::new(action)))
        } else {
            made.map(Repeat::Choice)
        };
        self.last = repeat.or(self.last.take());
        self.mendable.take_if(|_| made.is_some());
        if is_prose
            && made.is_none()
            && self.question.as_ref().is_none_or(|asked| matches!(asked, Question::Reply(_)))
        {
            self.memory.note_prose(&heard.say);
        }
        self.memory.note_moves(&heard.choices, here);
    }

    /// Makes a move, or offers it. A secret one is called by those of the player's words that found it.
    fn weigh(&mut self, found: Move, action: &Action, doubts: Doubts, here: &Situation) -> Heard {
        let Choice { label, is_secret, .. } = &here.story.choices[found.choice];
        let made = Heard { choices: vec![found.choice], ..Heard::default() };
        match judge(found, action, doubts, here) {
            Verdict::Make => made,
            Verdict::Announce => {
                Heard { say: Vec::from_iter((!is_secret).then(|| taken_as(label))), ..made }
            }
            Verdict::Ask => {
                self.question = Some(Question::Offer(found.choice));
                let is_used = |word: &Word| found.used.has(word) || found.used == WordSet::NONE;
                // Whatever lies between two such words stays, so that it is still English.
                let start = action.words.iter().position(is_used).unwrap_or(0);
                let end = action.words.iter().rposition(is_used).map_or(0, |last| last + 1);
                let own = Noun::of(&action.words[start..end]).to_string();
                Heard::saying(format!(
                    "Do you mean \"{}\"? (yes or no)",
                    if *is_secret { &own } else { label }
                ))
            }
        }
    }

    fn respond(
        &mut self,
        meaning: Meaning,
        action: &Action,
        here: &Situation,
    ) -> Result<Heard, Refusal> {
        Ok(match meaning {
            Meaning::Move(found) => self.weigh(found, action, Doubts::default(), here),
            Meaning::Picked(choices) => Heard { choices, ..Heard::default() },
            Meaning::PartWay(choices) => {
                Heard { choices, ..Heard::saying("(You set off, but don't get all the way.)") }
            }
            Meaning::Which(list) => {
                self.question = Some(Question::Which);
                Heard { options: self.show(list, here), ..Heard::saying("Which do you mean?") }
            }
            Meaning::Missing(gap) => {
                let heard = Heard::saying(&gap.question);
                self.question = Some(Question::Missing(gap));
                heard
            }
            Meaning::Command(command) => {
                let options = (command == Command::Options).then(|| self.show(moves(here), here));
                Heard {
                    command: Some(command),
                    options: options.unwrap_or_default(),
                    ..Heard::default()
                }
            }
            Meaning::Reply(say) | Meaning::CatchAll(say) => {
                self.question = say
                    .iter()
                    .any(|paragraph| paragraph.contains('?'))
                    .then(|| Question::Reply(action.clone()));
                Heard { say, ..Heard::default() }
            }
            Meaning::Description(say) | Meaning::Cannot(say) => Heard { say, ..Heard::default() },
            Meaning::Stock(answer) | Meaning::Unsure(answer) | Meaning::Remark(answer) => {
                Heard::saying(answer)
            }
            Meaning::Refrain => Heard::saying("Very well: you don't. What will you do instead?"),
            Meaning::Unknown(why) => return Err(Refusal::new(why)),
        })
    }

    fn show(&mut self, list: Vec<Entry>, here: &Situation) -> Vec<String> {
        let names = list.iter().map(|(name, _)| name.clone()).collect();
        self.list = Some((here.at.scene, list));
        names
    }
}

fn taken_as(words: &str) -> String {
    format!("(Taking that as \"{words}\".)")
}

fn picked(id: Id<Choice>, here: &Situation) -> Meaning {
    let Choice { label, placement, .. } = &here.story.choices[id];
    match placement {
        Some(placement) => here
            .story
            .try_placement(*placement, here.at)
            .map_or_else(Meaning::cannot, |id| Meaning::Picked(vec![id])),
        None if here.story.is_open(id, here.at) => Meaning::Picked(vec![id]),
        None => Meaning::Unknown(format!("\"{label}\" is not open to you now. {NUDGE}")),
    }
}

fn entry(pick: &Pick, here: &Situation) -> Step {
    match pick {
        Pick::Choice(id) => Step::of(picked(*id, here), here),
        Pick::Attempt(attempt) => {
            Step { attempt: (**attempt).clone(), ..Step::of(meaning(attempt, here), here) }
        }
    }
}

fn moves(here: &Situation) -> Vec<Entry> {
    here.listed_choices()
        .map(|id| (here.story.choices[id].label.clone(), Pick::Choice(id)))
        .collect()
}
