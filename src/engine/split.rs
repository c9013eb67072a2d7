//! Cuts a stream of bytes into lines of a bounded length: standard input's, a client's, a server's.

use std::collections::VecDeque;

/// A line that went over the limit. The rest of it is passed over.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

/// Takes bytes as they come, and yields the lines that they complete.
#[derive(Default)]
pub struct Splitter {
    limit: usize,
    whole: VecDeque<Result<Vec<u8>, TooLong>>,
    line: Vec<u8>,
    is_skipping: bool,
    after_return: bool,
}

impl Splitter {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\n' if after_return => {}
                b'\n' | b'\r' if self.is_skipping => self.is_skipping = false,
                b'\n' | b'\r' => self.whole.push_back(Ok(std::mem::take(&mut self.line))),
                _ if self.is_skipping => {}
                _ if self.line.len() < self.limit => self.line.push(byte),
                _ => {
                    (self.is_skipping, self.line) = (true, Vec::new());
                    self.whole.push_back(Err(TooLong));
                }
            }
        }
    }

    /// Ends a last line that had no line break.
    pub fn finish(&mut self) {
        self.feed(if self.line.is_empty() { b"" } else { b"\n" });
    }
}

impl Iterator for Splitter {
    type Item = Result<Vec<u8>, TooLong>;

    fn next(&mut self) -> Option<Self::Item> {
        self.whole.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_break_ends_a_line_and_a_long_line_is_refused_once() {
        let mut splitter = Splitter::new(2);
        b"ab\r\n\r\nc\rlong line\nd".chunks(1).for_each(|byte| splitter.feed(byte));
        splitter.finish();
        let line = |text: &str| Ok(text.into());
        assert_eq!(
            Vec::from_iter(splitter),
            [line("ab"), line(""), line("c"), Err(TooLong), line("d")]
        );
    }
}
