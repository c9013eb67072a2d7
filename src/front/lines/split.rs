//! Cuts a stream of bytes into lines, whichever editor wrote it, holding at most one line.

use crate::engine::Refusal;
use crate::engine::text::LINE_LIMIT;

pub type Line = Result<String, Refusal>;

#[derive(Default)]
pub struct Splitter {
    encoding: Encoding,
    /// The start of a byte order mark, or of a UTF-16 character.
    undecoded: Vec<u8>,
    line: Vec<u8>,
    /// The line was refused for its length, and the rest of it is being passed over.
    is_skipping: bool,
    after_return: bool,
}

#[derive(Clone, Copy, Default)]
enum Encoding {
    #[default]
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Splitter {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Line> {
        self.undecoded.extend(bytes);
        if let Encoding::Unknown = self.encoding {
            self.encoding = match self.undecoded[..] {
                [0xff | 0xfe] => return Vec::new(),
                [0xff, 0xfe, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Utf8,
            };
        }
        self.decode().into_iter().filter_map(|byte| self.take(byte)).collect()
    }

    /// A last line that had no line break.
    pub fn finish(&mut self) -> Option<Line> {
        self.line.append(&mut self.undecoded);
        (!self.line.is_empty()).then(|| self.take(b'\n'))?
    }

    fn decode(&mut self) -> Vec<u8> {
        let Encoding::Utf16(unit) = self.encoding else {
            return std::mem::take(&mut self.undecoded);
        };
        let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().copied().map(unit).collect();
        // The first half of a surrogate pair waits for its second.
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.undecoded.drain(..2 * units.len());
        char::decode_utf16(units)
            .map(|glyph| glyph.unwrap_or('\0'))
            .collect::<String>()
            .into_bytes()
    }

    fn take(&mut self, byte: u8) -> Option<Line> {
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match byte {
            b'\n' if after_return => None,
            b'\n' | b'\r' => {
                let line = std::mem::take(&mut self.line);
                (!std::mem::take(&mut self.is_skipping)).then(|| text(line))
            }
            _ if self.is_skipping => None,
            _ if self.line.len() == LINE_LIMIT => {
                (self.is_skipping, self.line) = (true, Vec::new());
                Some(Err(Refusal::new("A line can be at most 4 KiB. Type a shorter one.")))
            }
            _ => {
                self.line.push(byte);
                None
            }
        }
    }
}

fn text(bytes: Vec<u8>) -> Line {
    let is_text =
        |line: &String| !line.chars().any(|glyph| glyph.is_control() && !glyph.is_whitespace());
    let line = String::from_utf8(bytes).ok().filter(is_text);
    let line =
        line.ok_or(Refusal::new("That line isn't text. Type plain words, in UTF-8; try help."))?;
    let spaced = line.replace(|glyph: char| glyph.is_whitespace(), " ");
    Ok(spaced.trim_matches([' ', '\u{feff}']).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fed a byte at a time, which cuts every mark and character in two.
    fn lines(bytes: &[u8]) -> Vec<Option<String>> {
        let mut splitter = Splitter::default();
        let mut lines: Vec<_> = bytes.iter().flat_map(|byte| splitter.feed(&[*byte])).collect();
        lines.extend(splitter.finish());
        lines.into_iter().map(Result::ok).collect()
    }

    #[test]
    fn every_editor_gives_the_same_lines() {
        let script = "\u{feff} slap\t312 \r\n\r\n🂡\rc";
        let little: Vec<_> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = script.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [script.as_bytes(), &little, &big] {
            assert_eq!(lines(bytes), ["slap 312", "", "🂡", "c"].map(|line| Some(line.to_owned())));
        }
    }

    #[test]
    fn a_bad_line_is_refused_once_and_the_next_is_read() {
        let (longest, too_long) = ("a".repeat(LINE_LIMIT), "a".repeat(3 * LINE_LIMIT));
        let script =
            [longest.as_bytes(), too_long.as_bytes(), b"\xff", b"\x1b[2J", b"ok"].join(&b'\n');
        assert_eq!(lines(&script), [Some(longest), None, None, None, Some("ok".to_owned())]);
    }
}
