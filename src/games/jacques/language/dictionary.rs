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

use std::sync::LazyLock;

use super::words::stem;

static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("dictionary.txt").lines().collect());

pub fn is_english(word: &str) -> bool {
    [word, stem(word)].iter().any(|word| WORDS.binary_search(word).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_and_no_slip_is() {
        assert!(WORDS.iter().copied().chain(["scores", "batches"]).all(is_english));
        assert!(!["", "aaa", "jokre", "opne", "zzzz", "猫"].into_iter().any(is_english));
    }
}
