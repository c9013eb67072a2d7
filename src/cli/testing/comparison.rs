//! An expectation about one part of a JSON object: `view.hands.length >= 2`.

use std::cmp::Ordering;
use std::fmt;

use serde_json::Value;

use crate::engine::Refusal;
use crate::engine::grammar::{count, list};

/// A longer value is cut to where it differs.
const LONGEST_SHOWN: usize = 80;
const LENGTH: &str = "length";

#[derive(Debug, PartialEq)]
pub struct Comparison {
    path: String,
    pub relation: Relation,
    value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
}

/// The first spelling of each is the one that is shown.
const SIGNS: [(&str, Relation); 8] = [
    ("=", Relation::Equal),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
    (" contains ", Relation::Contains),
];

impl Comparison {
    /// `None` if the text isn't a path and then a sign.
    pub fn read(text: &str) -> Option<Result<Self, Refusal>> {
        let found = SIGNS.into_iter().filter_map(|(sign, it)| Some((text.find(sign)?, sign, it)));
        let (at, sign, relation) =
            found.min_by_key(|(at, sign, _)| (*at, usize::MAX - sign.len()))?;
        let path = match text[..at].split_whitespace().collect::<Vec<_>>()[..] {
            [path] => path.to_owned(),
            [path, LENGTH] | [LENGTH, path] => format!("{path}.{LENGTH}"),
            _ => return None,
        };
        let path = path.replace('[', ".").replace(']', "").trim_start_matches('.').to_owned();
        let is_of_size =
            !matches!(relation, Relation::Equal | Relation::Unequal | Relation::Contains);
        let advice = match serde_json::from_str::<Value>(&text[at + sign.len()..]) {
            Ok(value) if value.is_number() || !is_of_size => {
                return Some(Ok(Self { path, relation, value }));
            }
            _ if is_of_size => "isn't a number",
            _ => "isn't JSON. Write it as --json does: 13, \"JH\", [1,2], true or null",
        };
        Some(Err(Refusal::new(format!("What follows the {} {advice}.", sign.trim()))))
    }

    /// Whether its path has more than one step.
    pub fn is_deep(&self) -> bool {
        self.path.contains('.')
    }

    /// Whether it holds, or why that can't be told. A part that isn't there is never "unequal".
    pub fn holds(&self, object: &Value) -> Result<bool, String> {
        let (got, wanted) = (look_up(object, &self.path)?, &self.value);
        let unfit = |kind| format!("{} = {}, which is no {kind}", self.path, shortened(&got, 0));
        let order = || got.as_f64().partial_cmp(&wanted.as_f64()).filter(|_| got.is_number());
        let is = |test: fn(Ordering) -> bool| order().map(test).ok_or_else(|| unfit("number"));
        match (self.relation, &got, wanted) {
            (Relation::Equal, ..) => Ok(is_same(&got, wanted)),
            (Relation::Unequal, ..) => Ok(!is_same(&got, wanted)),
            (Relation::Less, ..) => is(Ordering::is_lt),
            (Relation::AtMost, ..) => is(Ordering::is_le),
            (Relation::Greater, ..) => is(Ordering::is_gt),
            (Relation::AtLeast, ..) => is(Ordering::is_ge),
            (_, Value::Array(items), _) => Ok(items.iter().any(|item| is_same(item, wanted))),
            (_, Value::String(text), Value::String(part)) => Ok(text.contains(part)),
            (_, Value::Object(fields), Value::String(name)) => Ok(fields.contains_key(name)),
            _ => Err(unfit("list")),
        }
    }

    /// What was expected and what there is. Long values are cut to where they first differ.
    pub fn sides(&self, object: &Value) -> [String; 2] {
        let got = look_up(object, &self.path).unwrap_or_default();
        if self.relation != Relation::Equal {
            return [self.to_string(), format!("{} = {}", self.path, shortened(&got, 0))];
        }
        let (mut path, mut sides) = (self.path.clone(), [&self.value, &got]);
        while sides.iter().any(|side| side.to_string().len() > LONGEST_SHOWN)
            && let Some((step, inner)) = first_difference(sides)
        {
            (path, sides) = (format!("{path}.{step}"), inner);
        }
        let [one, other] = sides.map(Value::to_string);
        let same = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
        sides.map(|side| format!("{path} = {}", shortened(side, same)))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = SIGNS.iter().find(|(_, it)| *it == self.relation).map_or("", |(sign, _)| sign);
        write!(f, "{} {} {}", self.path, sign.trim(), shortened(&self.value, 0))
    }
}

/// JSON has one kind of number, so 50 is 50.0.
fn is_same(one: &Value, other: &Value) -> bool {
    one == other
        || one.is_f64() != other.is_f64() && one.is_number() && one.as_f64() == other.as_f64()
}

/// The first item or field that both have and that isn't the same in both.
fn first_difference(sides: [&Value; 2]) -> Option<(String, [&Value; 2])> {
    let pairs: Vec<(String, [&Value; 2])> = match sides {
        [Value::Array(one), Value::Array(other)] => {
            let pairs = one.iter().zip(other).enumerate();
            pairs.map(|(at, (one, other))| (at.to_string(), [one, other])).collect()
        }
        [Value::Object(one), Value::Object(other)] => one
            .iter()
            .filter_map(|(name, one)| Some((name.clone(), [one, other.get(name)?])))
            .collect(),
        _ => Vec::new(),
    };
    pairs.into_iter().find(|(_, [one, other])| one != other)
}

/// The value as JSON, or if that is long, the part of it around a character.
fn shortened(value: &Value, around: usize) -> String {
    let text: Vec<char> = value.to_string().chars().collect();
    let start =
        if text.len() > LONGEST_SHOWN { around.saturating_sub(LONGEST_SHOWN / 4) } else { 0 };
    let end = text.len().min(start + LONGEST_SHOWN);
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let part = String::from_iter(&text[start.min(end)..end]);
    format!("{}{part}{}", dots(start > 0), dots(end < text.len()))
}

/// The value at a path, or what there is where the path gives out.
fn look_up(object: &Value, path: &str) -> Result<Value, String> {
    let (steps, mut value): (Vec<&str>, _) = (path.split('.').collect(), object);
    for (taken, &step) in steps.iter().enumerate() {
        let next = value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?));
        let holds = match (next, value) {
            (Some(next), _) => {
                value = next;
                continue;
            }
            (_, Value::Array(items)) if steps[taken..] == [LENGTH] => {
                return Ok(items.len().into());
            }
            (_, Value::Object(fields)) => format!("has {}", list(fields.keys(), "and")),
            (_, Value::Array(items)) => format!("has {}, from 0", count(items.len(), "item")),
            (_, other) => format!("is {}", shortened(other, 0)),
        };
        let place = if taken == 0 { "the object".to_owned() } else { steps[..taken].join(".") };
        return Err(format!("no \"{step}\": {place} {holds}"));
    }
    Ok(value.clone())
}
