//! Small pictures by name, each in one or more sizes, in Unicode and in ASCII.
//!
//! A sprite's forms stand side by side between broken bars: the largest size first, and for each
//! size the Unicode form and then the ASCII one. An ASCII form that is left out is made of
//! stand-ins for the Unicode glyphs.
//!
//! ```text
//! = ring
//! ¦╭───╮¦.---.¦○¦o¦
//! ¦╰───╯¦'---'¦
//! ```

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::Glyphs;
use super::sheet::sections;

type Rows = Vec<&'static str>;

/// A file of sprites, which is read when the first of them is wanted.
pub struct Sprites {
    text: &'static str,
    forms: OnceLock<BTreeMap<&'static str, Vec<Rows>>>,
}

impl Sprites {
    pub const fn new(text: &'static str) -> Self {
        Self { text, forms: OnceLock::new() }
    }

    /// Sizes count from 0 for the smallest. A sprite that isn't in the file has no rows.
    pub fn get(&self, name: &str, size: usize, glyphs: Glyphs) -> &[&'static str] {
        let read = || sections(self.text).map(|it| (it.title, forms(&it.rows))).collect();
        let forms = self.forms.get_or_init(read).get(name);
        match forms.and_then(|forms| forms.chunks(2).nth_back(size)) {
            Some([_, ascii]) if glyphs == Glyphs::Ascii && !ascii[0].is_empty() => ascii,
            Some([unicode, ..]) => unicode,
            _ => &[],
        }
    }
}

fn forms(rows: &[&'static str]) -> Vec<Rows> {
    let form = |n| rows.iter().filter_map(move |row| row.trim_end().split_terminator('¦').nth(n));
    (1..).map(|n| form(n).collect()).take_while(|form: &Rows| !form.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_is_found_by_size_and_ascii_falls_back_on_unicode() {
        let sprites = Sprites::new("a note\n\n= ring\n¦╭╮ ¦¦○¦o¦\n¦╰╯ ¦¦\n");
        assert_eq!(sprites.get("ring", 0, Glyphs::Unicode), ["○"]);
        assert_eq!(sprites.get("ring", 0, Glyphs::Ascii), ["o"]);
        assert_eq!(sprites.get("ring", 1, Glyphs::Ascii), ["╭╮ ", "╰╯ "]);
        assert!(sprites.get("ring", 2, Glyphs::Ascii).is_empty());
    }
}
