//! Goes through a test beside what the arcade made of it, and finds its faults.

use super::action::Action;
use super::expectation::{Check, Expectation};
use super::fault::Fault;
use super::test::{StepKind, Test, TestStep};
use crate::arcade::Reply;
use crate::engine::text::{first_word, yes_or_no};

/// A step and its reply, as the expectations after it see them.
struct Exchange<'a> {
    /// `None` for the opening.
    done: Option<&'a str>,
    reply: Reply,
    is_refusal_expected: bool,
}

/// `read` is the number of the last line that the arcade read, and `status` what it ended with.
pub fn faults(test: &Test, replies: Vec<Reply>, read: usize, status: u8) -> Vec<Fault> {
    let mut replies = replies.into_iter().peekable();
    let mut reply_to = |line| {
        let all = std::iter::from_fn(|| replies.next_if(|reply| reply.line <= line));
        all.reduce(followed_by).unwrap_or(Reply { line, ..Reply::default() })
    };
    let mut latest = Exchange { done: None, reply: reply_to(0), is_refusal_expected: false };
    let mut faults = Vec::new();
    for TestStep { number, text, kind } in &test.steps {
        match kind {
            StepKind::Expect(it) => faults.extend(latest.check(*number, it, test, status)),
            StepKind::Do(Action::Snapshot) => {}
            StepKind::Do(_) if text.is_empty() && (*number > read || test.is_stepwise()) => {}
            StepKind::Do(_) if *number > read => {
                faults.push(unread(*number, text, read));
                break;
            }
            StepKind::Do(_) => {
                let reply = reply_to(*number);
                // Editors add blank lines by themselves. One that does nothing is as if not there.
                if text.is_empty() && reply.refusal.is_some() {
                    continue;
                }
                faults.extend(latest.unexpected_refusal(test));
                faults.extend(
                    latest.leaves_no_room_for(*number, text).filter(|_| !test.is_stepwise()),
                );
                latest = Exchange { done: Some(text), reply, is_refusal_expected: false };
            }
        }
    }
    faults.extend(latest.unexpected_refusal(test));
    faults.sort_by_key(|fault| fault.line);
    faults
}

/// A replay has an object for each move, all before any line.
fn followed_by(first: Reply, next: Reply) -> Reply {
    Reply { said: first.said + &next.said, refusal: first.refusal.or(next.refusal), ..next }
}

fn unread(number: usize, typed: &str, read: usize) -> Fault {
    let why = match read {
        0 => "the command reads no lines".to_owned(),
        _ => format!("the arcade ended at line {read}"),
    };
    Fault::new(number, format!("\"{typed}\" was left unread: {why}."))
}

impl Exchange<'_> {
    fn check(
        &mut self,
        number: usize,
        wanted: &Expectation,
        test: &Test,
        status: u8,
    ) -> Option<Fault> {
        // "Not refused" has its own complaint, and needs no second one.
        self.is_refusal_expected |= wanted.check == Check::Refused;
        let [expected, got] = wanted.unmet_by(&self.reply, status)?;
        let when = match self.done {
            _ if matches!(wanted.check, Check::Status(_)) => "at the end".to_owned(),
            None => "at the start".to_owned(),
            Some("") => "after a blank line".to_owned(),
            Some(done) => format!("after \"{done}\""),
        };
        let fault = Fault::new(number, format!("Not as expected {when}."));
        Some(
            match test.screen {
                Some(_) if got.contains('\n') => fault.comparing(expected, "this screen"),
                Some(_) => fault.comparing(expected, got),
                None => return Some(fault.comparing(expected, got)),
            }
            .showing(&self.reply.said),
        )
    }

    /// On the full screen a refusal is a thing to look at, as any other.
    fn unexpected_refusal(&self, test: &Test) -> Option<Fault> {
        let is_fault = !self.is_refusal_expected && test.screen.is_none();
        let refusal = self.reply.refusal.as_ref().filter(|_| is_fault)?;
        let problem = format!("\"{}\" was refused.", self.done?);
        let expected = "no refusal, as no #expect refused follows";
        Some(Fault::new(self.reply.line, problem).comparing(expected, refusal))
    }

    /// After a game any line is taken for a no, which would hide a move too many.
    fn leaves_no_room_for(&self, number: usize, typed: &str) -> Option<Fault> {
        let (word, rest) = first_word(typed);
        let is_answer = yes_or_no(typed).is_some()
            || matches!(&*word, "" | "q" | "quit" | "exit" | "menu" | "save")
            || word == "restart" && !rest.is_empty();
        let problem = || {
            format!("\"{typed}\" was left unread: the game was over, and it was taken for a no.")
        };
        (self.reply.has_won.is_some() && !is_answer).then(|| Fault::new(number, problem()))
    }
}
