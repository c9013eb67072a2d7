//! Reading the files that people write, whichever editor saved them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use toml_parser::lexer::TokenKind;

use super::Failure;
use super::text::Decoder;

/// The most bytes in a story, record, score or settings file.
pub const FILE_LIMIT: usize = 8 << 20;

/// Parsing TOML takes up to 150 bytes of memory for each byte, so a file's parts are counted first.
/// The longest record that fits in a file has 600,000 moves, of four tokens each.
const MOST_ITEMS: usize = 650_000;
const MOST_TOKENS: usize = 2_600_000;

/// A file's text, with no byte order mark and with `\n` ending its lines.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    text_of(path, &read_bytes(path)?)
}

/// A file's text, with U+FFFD for whatever isn't text, where one odd line mustn't spoil the rest.
pub fn read_text_lossily(path: &Path) -> Result<String, Failure> {
    Ok(tidied(&Decoder::new().decode(&read_bytes(path)?, true).0))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unusable(path, cause(&error)))?;
    if bytes.len() > FILE_LIMIT {
        return Err(unusable(path, "it is over the limit of 8 MiB"));
    }
    Ok(bytes)
}

/// The same for a file whose bytes are already at hand.
pub fn text_of(path: &Path, bytes: &[u8]) -> Result<String, Failure> {
    let (text, has_faults) = Decoder::new().decode(bytes, true);
    if let Some(fault) = has_faults.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        return Err(unusable_line(path, line_at(&text, fault), "this isn't UTF-8 or UTF-16 text"));
    }
    Ok(tidied(&text))
}

fn tidied(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads one of the arcade's own TOML files, whose `format` must be at most `newest`.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, Failure> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: u32,
    }
    let text = read_text(path)?;
    if text.trim().is_empty() {
        return Err(unusable(path, "it is empty"));
    }
    check_toml_size(path, &text)?;
    let Version { format } = parse_toml(path, &text)?;
    if format > newest {
        return Err(unusable(path, format!("it has format {format}, from a newer arcade")));
    }
    parse_toml(path, &text)
}

/// Refuses TOML that has too many parts, without keeping any of them.
pub fn check_toml_size(path: &Path, text: &str) -> Result<(), Failure> {
    let mut items = 0;
    for (tokens, token) in toml_parser::Source::new(text).lex().enumerate() {
        items += usize::from(token.kind() == TokenKind::Comma);
        let limit = if items > MOST_ITEMS {
            "650,000 items in lists"
        } else if tokens > MOST_TOKENS {
            "2,600,000 words, signs and spaces"
        } else {
            continue;
        };
        let line = line_at(text, token.span().start());
        return Err(unusable_line(path, line, format!("the file is over the limit of {limit}")));
    }
    Ok(())
}

fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Failure> {
    toml::from_str(text).map_err(|error| {
        let is_at_end = error.span().is_some_and(|span| span.start >= text.trim_end().len());
        bad_toml(path, text, &error, if is_at_end { "it seems to be cut off: " } else { "" })
    })
}

/// A TOML parser's complaint, by line. `lead` goes before its own words.
pub fn bad_toml(path: &Path, text: &str, error: &toml::de::Error, lead: &str) -> Failure {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    let aside = look_alike(text.lines().nth(line - 1).unwrap_or_default());
    unusable_line(path, line, format!("{lead}{}{aside}", error.message()))
}

/// Points out what a word processor puts in place of a space or a quote, which is hard to see.
pub fn look_alike(line: &str) -> &'static str {
    let syntax = line.split(['"', '\'', '#']).next().unwrap_or_default();
    if syntax.contains(['\u{a0}', '\u{202f}', '\u{3000}']) {
        "; the line has a no-break or wide space where a plain one belongs"
    } else if syntax.contains(['“', '”', '„', '‘', '’']) {
        "; the line has curly quotes where straight ones belong"
    } else {
        ""
    }
}

/// The number of the line that holds this byte, from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub fn unusable(path: &Path, cause: impl Display) -> Failure {
    Failure::Unusable(format!("{}: {cause}", path.display()))
}

pub fn unusable_line(path: &Path, line: usize, cause: impl Display) -> Failure {
    Failure::Unusable(format!("{}, line {line}: {cause}", path.display()))
}

/// An error in a few words, without the number or path that comes with it, for the usual kinds.
pub fn cause(error: &io::Error) -> String {
    use io::ErrorKind::*;
    match error.kind() {
        NotFound => "no such file or directory".to_owned(),
        StorageFull => "no space left on device".to_owned(),
        AddrInUse => "address already in use".to_owned(),
        kind @ (PermissionDenied | NotADirectory | IsADirectory | ReadOnlyFilesystem
        | FileTooLarge | ConnectionRefused | ConnectionReset | AddrNotAvailable
        | TimedOut) => kind.to_string(),
        _ => error.to_string().to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_text(file.path()).map_err(|failure| failure.to_string())
    }

    #[test]
    fn every_editor_gives_the_same_text() {
        let units = || "\u{feff}é\r\n猫\r\n".encode_utf16();
        let little: Vec<_> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = units().flat_map(u16::to_be_bytes).collect();
        for bytes in ["é\n猫\n".as_bytes(), "\u{feff}é\r\n猫\r\n".as_bytes(), &little, &big] {
            assert_eq!(read(bytes).unwrap(), "é\n猫\n");
        }
    }

    #[test]
    fn what_is_not_text_is_named_by_line() {
        assert!(read(b"one\ntwo \xe9\n").unwrap_err().contains("line 2: this isn't UTF-8"));
    }

    #[test]
    fn a_look_alike_is_named_unless_it_is_within_a_string() {
        let error =
            |text| parse_toml::<toml::Table>(Path::new("a.toml"), text).unwrap_err().to_string();
        assert!(error("a = 1\nb =\u{a0}2").contains("no-break"));
        assert!(error("a = “one”").contains("curly quotes"));
        assert!(!error("a = \"it’s").contains("curly quotes"));
    }

    #[test]
    fn toml_of_too_many_parts_is_refused_but_not_the_longest_record() {
        let check = |part: &str| {
            let text = part.repeat(FILE_LIMIT / part.len());
            check_toml_size(Path::new("a.toml"), &text).map_err(|failure| failure.to_string())
        };
        assert!(check("1,").unwrap_err().contains("650,000 items"));
        assert!(check("\n").unwrap_err().contains("2,600,000 words"));
        assert_eq!(check("    \"1 pass\",\n"), Ok(()));
    }

    #[test]
    fn an_endless_file_is_refused_at_the_limit() {
        assert!(read_text(Path::new("/dev/zero")).unwrap_err().to_string().contains("8 MiB"));
    }
}
