//! Sentences that agree in person and number, for every game.

use std::fmt::Display;

/// Somebody to talk about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    TheComputer,
    Named(String),
}

impl Who {
    /// For a heading: "You", "Computer", "Ada".
    pub fn label(&self) -> &str {
        match self {
            Self::You => "You",
            Self::TheComputer => "Computer",
            Self::Named(name) => name,
        }
    }

    /// Inside a sentence: "you", "the computer", "Ada".
    pub fn name(&self) -> &str {
        match self {
            Self::You => "you",
            Self::TheComputer => "the computer",
            Self::Named(name) => name,
        }
    }

    /// Inside a sentence: "your", "the computer's", "Ada's".
    pub fn possessive(&self) -> String {
        match self {
            Self::You => "your".to_owned(),
            _ => format!("{}'s", self.name()),
        }
    }

    /// A sentence with this subject. Write the rest as if to "you", and bracket the words that
    /// must agree: `"[put] down [your] card."` can become "The computer puts down its card."
    pub fn does(&self, rest: &str) -> String {
        let subject = match self {
            Self::Named(name) => name.clone(),
            _ => capitalised(self.name()),
        };
        format!("{subject} {}", self.agree(rest))
    }

    /// Makes the bracketed words agree, for a sentence whose subject isn't its first word.
    pub fn agree(&self, text: &str) -> String {
        let pieces = text.split(['[', ']']).enumerate();
        pieces
            .map(|(n, piece)| if n % 2 == 1 { self.inflect(piece) } else { piece.into() })
            .collect()
    }

    fn inflect(&self, word: &str) -> String {
        match (self, word) {
            (Self::You, _) => word.to_owned(),
            (Self::TheComputer, "your") => "its".to_owned(),
            (_, "your") => "their".to_owned(),
            (_, "have") => "has".to_owned(),
            (_, "are") => "is".to_owned(),
            (_, "were") => "was".to_owned(),
            (_, "do" | "go") => format!("{word}es"),
            _ => with_s(word),
        }
    }
}

/// A plural noun and a verb in the third person end alike.
fn with_s(word: &str) -> String {
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'o', 'u']);
    if let Some(stem) = word.strip_suffix('y').filter(after_consonant) {
        format!("{stem}ies")
    } else if ["s", "x", "ch", "sh"].iter().any(|ending| word.ends_with(ending)) {
        format!("{word}es")
    } else {
        format!("{word}s")
    }
}

/// "1 card", "2 cards", "3 misses", "4 salmon".
pub fn count(number: usize, noun: &str) -> String {
    let unchanging = matches!(noun, "herring" | "salmon" | "reindeer");
    if number == 1 || unchanging {
        format!("{number} {noun}")
    } else {
        format!("{number} {}", with_s(noun))
    }
}

/// "a", "a and b", "a, b and c", with `joiner` for the last gap.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, joiner: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joiner} {last}", items.join(", ")) }
}

pub fn capitalised(text: &str) -> String {
    let mut glyphs = text.chars();
    glyphs.next().into_iter().flat_map(char::to_uppercase).chain(glyphs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_agree_in_person_and_number() {
        let put = |who: Who, left| {
            who.does(&format!("[put] down one card and [have] {} left.", count(left, "card")))
        };
        assert_eq!(put(Who::You, 2), "You put down one card and have 2 cards left.");
        assert_eq!(
            put(Who::TheComputer, 1),
            "The computer puts down one card and has 1 card left."
        );
        assert_eq!(
            Who::Named("Ada".into()).does("[try], [miss], [stay] and [lose] [your] turn."),
            "Ada tries, misses, stays and loses their turn."
        );
    }

    #[test]
    fn lists_read_as_speech() {
        assert_eq!(list(["a"], "or"), "a");
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
    }
}
