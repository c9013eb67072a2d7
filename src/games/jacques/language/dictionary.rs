//! Common English words, so that a real word is never taken for a slip.
//!
//! `dictionary.txt` has the words of 3 to 12 letters in SCOWL's lists up to size 35, less their
//! plain plurals, in byte order. Its notice:
//!
//! > Copyright 2000-2011 by Kevin Atkinson
//! >
//! > Permission to use, copy, modify, distribute and sell these word lists, the associated
//! > scripts, the output created from the scripts, and its documentation for any purpose is hereby
//! > granted without fee, provided that the above copyright notice appears in all copies and that
//! > both that copyright notice and this permission notice appear in supporting documentation.
//! > Kevin Atkinson makes no representations about the suitability of this array for any purpose.
//! > It is provided "as is" without express or implied warranty.

use std::cmp::Ordering;

use super::words::stem;

const WORDS: &str = include_str!("dictionary.txt");

pub fn is_english(word: &str) -> bool {
    is_listed(word) || is_listed(stem(word))
}

/// Halves the text itself, since an index of it would cost more than a game's few searches.
fn is_listed(word: &str) -> bool {
    let mut lines = WORDS;
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].rfind('\n').map_or(0, |at| at + 1);
        let (middle, later) = lines[start..].split_once('\n').unwrap_or((&lines[start..], ""));
        lines = match word.cmp(middle.trim_end()) {
            Ordering::Less => &lines[..start],
            Ordering::Equal => return true,
            Ordering::Greater => later,
        };
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_and_no_slip_is() {
        assert!(WORDS.lines().chain(["scores", "batches"]).all(is_english));
        assert!(!["", "aaa", "jokre", "opne", "zzzz", "猫"].into_iter().any(is_english));
    }
}
