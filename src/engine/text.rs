//! Text from outside stays text: these are the checks that it passes on its way in.

use unicode_width::UnicodeWidthStr;

use super::Refusal;

/// The most bytes in a typed line, or in a message from a network client.
pub const LINE_LIMIT: usize = 4096;

/// The most columns in a player's name.
pub const NAME_LIMIT: usize = 20;

/// Turns bytes into text as they arrive: UTF-8, or what a byte order mark says.
pub struct Decoder(encoding_rs::Decoder);

impl Decoder {
    pub fn new() -> Self {
        Self(encoding_rs::UTF_8.new_decoder())
    }

    /// The text, and whether any of the bytes were no text and became U+FFFD.
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> (String, bool) {
        let room = self.0.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let (.., has_faults) = self.0.decode_to_string(bytes, &mut text, is_last);
        (text, has_faults)
    }
}

/// Drops whatever a terminal would obey or would draw out of line, and keeps line breaks.
pub fn printable(text: &str) -> String {
    let spaced = text.chars().map(|glyph| if glyph == '\t' { ' ' } else { glyph });
    spaced.fold(String::new(), |mut kept, glyph| {
        // Between emoji a joiner shifts the row. The scripts of Arabia and India spell with it.
        let spells = || glyph == JOINER && kept.ends_with(|it| matches!(it, '\u{600}'..='\u{dff}'));
        if glyph == '\n' || is_printable(glyph) || spells() {
            kept.push(glyph);
        }
        kept
    })
}

pub const JOINER: char = '\u{200d}';
/// Persian spells with this. It takes no column, and joins nothing.
const NON_JOINER: char = '\u{200c}';

pub fn is_printable(glyph: char) -> bool {
    // Joiners, direction overrides, separators and variation selectors shift the rest of a row.
    let shifts_row = matches!(glyph, '\u{200b}' | JOINER..='\u{200f}' | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    !glyph.is_control() && !shifts_row
}

/// A player's name, fit to show. It may be empty.
pub fn player_name(text: &str) -> Result<String, Refusal> {
    let name = printable(text).replace('\n', " ");
    let name = name.trim_matches(|it: char| it.is_whitespace() || it == NON_JOINER).to_owned();
    // Combining marks take no columns, so the bytes need a bound too.
    if name.width() > NAME_LIMIT || name.len() > 8 * NAME_LIMIT {
        return Err(Refusal::new(format!("A name can be at most {NAME_LIMIT} columns wide.")));
    }
    Ok(name)
}

/// The first word of a line in lower case, and the rest as it was typed.
pub fn first_word(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

/// Full-width letters, digits and signs, as an input method for Chinese or Japanese types them.
pub fn narrowed(text: &str) -> String {
    let narrow = |glyph: char| match glyph {
        '！'..='～' => char::from_u32(u32::from(glyph) - 0xfee0).unwrap_or(glyph),
        _ => glyph,
    };
    text.chars().map(narrow).collect()
}

/// The words of a typed move, in lower case and without signs. A cell is one word however it was
/// written: `B-7`, `b 7`, or run together as in `d2d4`. An opening "you" or "I" is dropped, so that
/// the narration's own words can be typed back.
pub fn move_words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for glyph in narrowed(line).to_lowercase().chars() {
        let is_lone_letter =
            |word: &String| word.len() == 1 && word.starts_with(char::is_alphabetic);
        let goes_on = |word: &&mut String| match glyph.is_numeric() {
            true => previous.is_numeric() || is_lone_letter(word),
            false => previous.is_alphabetic(),
        };
        match words.last_mut().filter(goes_on) {
            _ if !glyph.is_alphanumeric() => {}
            Some(word) => word.push(glyph),
            None => words.push(glyph.into()),
        }
        previous = glyph;
    }
    let has_subject = matches!(&words[..], [first, _, ..] if first == "you" || first == "i");
    words.split_off(has_subject.into())
}

/// A value as one line of JSON in which nothing can be taken for a control character.
pub fn json(value: &impl serde::Serialize) -> Result<String, serde_json::Error> {
    let text = serde_json::to_string(value)?;
    if text.chars().all(is_printable) {
        return Ok(text);
    }
    let escaped = |glyph: char| {
        if is_printable(glyph) { glyph.into() } else { format!("\\u{:04x}", u32::from(glyph)) }
    };
    Ok(text.chars().map(escaped).collect())
}

/// Whether a line is yes or no, in any of their usual forms.
pub fn yes_or_no(line: &str) -> Option<bool> {
    match narrowed(line).trim().trim_end_matches(['.', '!']).to_lowercase().as_str() {
        "y" | "yes" | "yes please" | "yeah" | "yep" | "yup" | "aye" | "ok" | "okay" | "sure" => {
            Some(true)
        }
        "n" | "no" | "no thanks" | "nope" | "nah" => Some(false),
        _ => None,
    }
}

/// Lets `#[serde(try_from = "String", into = "String")]` store a type as the text it prints.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl TryFrom<String> for $type {
            type Error = $crate::engine::Refusal;

            fn try_from(text: String) -> Result<Self, $crate::engine::Refusal> {
                text.parse()
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }
    };
}

pub(crate) use stored_as_text;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_dropped() {
        assert_eq!(printable("a\x1b[2Jb\u{9b}\tc\u{202e}\u{fe0f}\nd\r"), "a[2Jb c\nd");
    }

    #[test]
    fn joiners_are_kept_where_they_spell() {
        for name in ["علی\u{200c}رضا", "ශ්\u{200d}රී"] {
            assert_eq!(player_name(name).as_deref(), Ok(name));
        }
        assert_eq!(printable("👩\u{200d}🚀"), "👩🚀");
        assert_eq!(player_name("\u{200c} ").as_deref(), Ok(""));
    }

    #[test]
    fn a_cell_is_one_word_however_it_is_written() {
        for line in
            ["fire b7", "Fire B-7!", "fire (b, 7)", "ｆｉｒｅ　Ｂ７", "You fire b 7.", "I fire b7"]
        {
            assert_eq!(move_words(line), ["fire", "b7"], "{line}");
        }
        assert_eq!(move_words("i 10 d2d4 move12 4-1"), ["i10", "d2", "d4", "move", "12", "4", "1"]);
    }

    #[test]
    fn json_escapes_what_a_terminal_would_obey_and_still_means_the_same() {
        let name = "é\u{9b}\u{7f}\u{202e}\n";
        assert_eq!(json(&name).unwrap(), r#""é\u009b\u007f\u202e\n""#);
    }

    #[test]
    fn names_are_limited_by_columns() {
        assert_eq!(player_name(" Zoë\x07 "), Ok("Zoë".to_owned()));
        assert!(player_name(&"猫".repeat(10)).is_ok());
        assert!(player_name(&"猫".repeat(11)).is_err());
    }
}
