//! What can follow `#expect`, and whether a reply meets it.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::comparison::{Comparison, Relation};
use crate::arcade::Reply;
use crate::engine::Refusal;
use crate::engine::text::first_word;

#[derive(Debug, PartialEq)]
pub struct Expectation {
    pub check: Check,
    pub is_negated: bool,
}

#[derive(Debug, PartialEq)]
pub enum Check {
    Part(Comparison),
    Says(String),
    Shows(String),
    Refused,
    Won,
    Lost,
    /// That of the whole run.
    Status(u8),
}

impl FromStr for Expectation {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (word, rest) = first_word(text);
        let is_negated = word == "not";
        Ok(Self { check: if is_negated { rest } else { text }.parse()?, is_negated })
    }
}

impl FromStr for Check {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (word, rest) = first_word(text);
        let words = || match unquoted(rest).trim() {
            "" => Err(Refusal::new(format!("{word} needs the words to look for."))),
            words => Ok(words.to_owned()),
        };
        let usage = "#expect takes PATH = JSON (or !=, <, <=, >, >=, contains), says TEXT, shows TEXT, \
                     refused, won, lost or status N, with or without not before it.";
        match (&*word, rest, rest.parse()) {
            ("refused", "", _) => Ok(Self::Refused),
            ("won", "", _) => Ok(Self::Won),
            ("lost", "", _) => Ok(Self::Lost),
            ("says", ..) => words().map(Self::Says),
            ("shows", ..) => words().map(Self::Shows),
            ("status", _, Ok(status)) => Ok(Self::Status(status)),
            _ => Comparison::read(text).unwrap_or(Err(Refusal::new(usage))).map(Self::Part),
        }
    }
}

fn unquoted(words: &str) -> &str {
    words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(words)
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.is_negated { "not " } else { "" })?;
        match &self.check {
            Check::Part(comparison) => comparison.fmt(f),
            Check::Says(words) => write!(f, "says {words}"),
            Check::Shows(words) => write!(f, "shows {words}"),
            Check::Refused => f.write_str("refused"),
            Check::Won => f.write_str("won"),
            Check::Lost => f.write_str("lost"),
            Check::Status(status) => write!(f, "status {status}"),
        }
    }
}

impl Expectation {
    /// Whether a comment that reads as this must have been meant as a directive. "Expect score > 5"
    /// is a thing that people write for each other.
    pub fn is_beyond_doubt(&self) -> bool {
        match &self.check {
            Check::Part(comparison) => {
                comparison.relation == Relation::Equal || comparison.is_deep()
            }
            _ => true,
        }
    }

    /// What was expected and what came in its place, unless it is met.
    pub fn unmet_by(&self, reply: &Reply, status: u8) -> Option<[String; 2]> {
        let said = if reply.said.trim().is_empty() { "nothing" } else { reply.said.trim() };
        let (holds, got) = match (&self.check, reply.has_won) {
            (Check::Part(comparison), _) => return self.unmet_in_object(comparison, reply),
            (Check::Says(words) | Check::Shows(words), _) => {
                (is_within(words, &reply.said), said.into())
            }
            (Check::Refused, _) => match &reply.refusal {
                Some(why) => (true, format!("refused: {why}")),
                None => (false, format!("accepted: {said}")),
            },
            (Check::Status(wanted), _) => (*wanted == status, format!("status {status}")),
            (check, Some(true)) => (*check == Check::Won, "won".to_owned()),
            (check, Some(false)) => (*check == Check::Lost, "lost".to_owned()),
            (_, None) => (false, "no game has ended here".to_owned()),
        };
        (holds == self.is_negated).then(|| [self.to_string(), got])
    }

    fn unmet_in_object(&self, comparison: &Comparison, reply: &Reply) -> Option<[String; 2]> {
        let Ok(object) = serde_json::from_str::<Value>(&reply.object) else {
            return Some([self.to_string(), "no JSON. Give the command --json".to_owned()]);
        };
        match comparison.holds(&object) {
            Ok(holds) if holds != self.is_negated => None,
            Ok(false) => Some(comparison.sides(&object)),
            Ok(true) => Some([self.to_string(), comparison.sides(&object)[1].clone()]),
            Err(why) => Some([self.to_string(), why]),
        }
    }
}

/// Case and spacing make no difference, but a number must be whole: "3 pegs" isn't in "13 pegs".
fn is_within(words: &str, said: &str) -> bool {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let (words, said) = (plain(words), plain(said));
    let is_one_number = |left: &str, right: &str| {
        left.ends_with(char::is_numeric) && right.starts_with(char::is_numeric)
    };
    said.match_indices(&words).any(|(at, _)| {
        !is_one_number(&said[..at], &words) && !is_one_number(&words, &said[at + words.len()..])
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn unmet_in(object: &Value, expectation: &str) -> Option<[String; 2]> {
        let (said, object) = ("Jump!\n13 pegs  left.".to_owned(), object.to_string());
        expectation
            .parse::<Expectation>()
            .unwrap()
            .unmet_by(&Reply { said, object, ..Reply::default() }, 2)
    }

    fn unmet(expectation: &str) -> Option<String> {
        let object =
            json!({"view": {"hands": [26, 25], "card": "3D", "share": 50.0}, "result": null});
        unmet_in(&object, expectation).map(|[_, got]| got)
    }

    #[test]
    fn an_expectation_is_met_however_it_is_spelt_and_not_makes_it_fail() {
        for met in [
            "view.hands.0 = 26",
            "view.hands[1]==25",
            "view.hands = [26, 25]",
            "view.card = \"3D\"",
            "view.card != \"a = b\"",
            "view.share = 50",
            "view.hands.0 > 25.5",
            "view.hands.0>=26",
            "view.hands.1 < 26",
            "view.hands.1 <= 25",
            "view.hands contains 25",
            "view.card contains \"D\"",
            "view contains \"card\"",
            "view.hands.length = 2",
            "view.hands length < 3",
            "result = null",
            "SAYS jump! 13 pegs left",
            "says \"13 pegs\"",
            "status 2",
        ] {
            assert_eq!(unmet(met), None, "{met}");
            assert!(unmet(&format!("not {met}")).is_some(), "{met}");
        }
        for wrong in [
            "says 3 pegs",
            "says jump! 1",
            "won",
            "lost",
            "refused",
            "status 0",
            "view.hands.0 < 26",
        ] {
            assert!(unmet(wrong).is_some() && unmet(&format!("not {wrong}")).is_none(), "{wrong}");
        }
    }

    #[test]
    fn what_is_missing_or_of_another_kind_meets_nothing() {
        for about in ["view.pile = null", "view.pile != 1", "not view.pile = 1"] {
            assert_eq!(unmet(about).unwrap(), "no \"pile\": view has card, hands and share");
        }
        assert_eq!(unmet("view.hands.2 = 1").unwrap(), "no \"2\": view.hands has 2 items, from 0");
        assert!(unmet("not view.card < 3").unwrap().ends_with("which is no number"));
    }

    #[test]
    fn a_long_value_is_cut_to_where_it_differs() {
        let (mut long, words) = (Vec::from_iter(0..100), "word ".repeat(50));
        let object = json!({"list": long, "text": format!("{words}end")});
        long[70] = 0;
        let sides = unmet_in(&object, &format!("list = {}", json!(long))).unwrap();
        assert_eq!(sides, ["list.70 = 0", "list.70 = 70"]);
        let [expected, got] = unmet_in(&object, &format!("text = \"{words}stop\"")).unwrap();
        assert!(
            expected.ends_with("word stop\"") && got.starts_with("text = ...") && got.len() < 50
        );
    }

    #[test]
    fn an_expectation_that_could_not_fail_is_refused() {
        for wrong in
            ["", "not", "says", "says \"\"", "wins", "won twice", "view.card = 3D", "seat < \"a\""]
        {
            assert!(wrong.parse::<Expectation>().is_err(), "{wrong}");
        }
    }
}
