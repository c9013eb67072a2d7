//! The keys of those who may come in.

use std::path::Path;

use russh::keys::{HashAlg, PublicKey};

use crate::engine::{Failure, files};

/// Options that allow, or forbid, only what no visitor can do anyway.
const WITHOUT_EFFECT: &str = "agent-forwarding no-agent-forwarding port-forwarding \
    no-port-forwarding x11-forwarding no-x11-forwarding user-rc no-user-rc permitopen permitlisten \
    tunnel environment no-touch-required";

/// As `ssh` and `ssh-keygen -l` show it.
pub fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

/// The fingerprint in letters that any file system takes.
pub fn folder_name(key: &PublicKey) -> String {
    fingerprint(key).replace("SHA256:", "").replace('/', "_").replace('+', "-")
}

/// A key that may log in.
pub struct Authorized {
    pub key: PublicKey,
    pub may_have_terminal: bool,
}

/// What a file in the form of OpenSSH's `authorized_keys` holds.
#[derive(Default)]
pub struct AuthorizedKeys {
    pub keys: Vec<Authorized>,
    /// Why each line that admits nobody was skipped.
    pub skipped: Vec<String>,
}

impl AuthorizedKeys {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (text, mut all) = (files::read_text_lossily(path)?, Self::default());
        let lines = text.lines().map(str::trim).zip(1..);
        for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
            match authorized(line) {
                Ok(key) => all.keys.push(key),
                Err(cause) => {
                    let fault = files::unusable_line(path, number, cause);
                    all.skipped.push(format!("{fault}. That line is skipped."));
                }
            }
        }
        Ok(all)
    }
}

fn authorized(line: &str) -> Result<Authorized, String> {
    if let Some(key) = public_key(line) {
        return Ok(Authorized { key, may_have_terminal: true });
    }
    let options = split_unquoted(line, char::is_whitespace).next().unwrap_or_default();
    let key = public_key(&line[options.len()..])
        .ok_or("this isn't a public key, such as the line in id_ed25519.pub")?;
    let mut may_have_terminal = true;
    for option in split_unquoted(options, |glyph| glyph == ',') {
        match &*option.split('=').next().unwrap_or_default().to_ascii_lowercase() {
            "restrict" | "no-pty" => may_have_terminal = false,
            "pty" => may_have_terminal = true,
            name if WITHOUT_EFFECT.split(' ').any(|known| known == name) => {}
            // To pass over `from=` or `expiry-time=` would let in more than the host meant to.
            _ => return Err(format!("the arcade can't obey the option {option}")),
        }
    }
    Ok(Authorized { key, may_have_terminal })
}

/// The key that a text starts with. Its comment may be anything.
fn public_key(text: &str) -> Option<PublicKey> {
    let words: Vec<&str> = text.split_whitespace().take(2).collect();
    PublicKey::from_openssh(&words.join(" ")).ok()
}

/// Splits a text, except within double quotes, where a backslash escapes a quote.
fn split_unquoted(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut last) = (false, ' ');
    text.split(move |glyph| {
        is_quoted ^= glyph == '"' && last != '\\';
        last = glyph;
        !is_quoted && is_separator(glyph)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// GitHub publishes this key, and the fingerprint below.
    const KEY: &str =
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl";

    fn read(bytes: impl AsRef<[u8]>) -> AuthorizedKeys {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        AuthorizedKeys::read(file.path()).unwrap()
    }

    #[test]
    fn keys_are_read_as_people_save_them() {
        let text = format!("\u{feff}# friends\r\n\r\n {KEY}\t Ada on her laptop \r\n{KEY} Jos");
        let all = read([text.as_bytes(), b"\xe9\n"].concat());
        let found: Vec<String> = all.keys.iter().map(|it| fingerprint(&it.key)).collect();
        assert_eq!(found, ["SHA256:+DiY3wvvV6TuJJhbpZisF/zLDA0zPMSvHdkr4UvCOqU"; 2]);
    }

    #[test]
    fn an_option_is_obeyed_or_its_line_is_skipped() {
        let has_terminal = |options: &str| {
            let all = read(format!("{options} {KEY} ada"));
            assert_eq!(all.keys.len() + all.skipped.len(), 1);
            all.keys.first().map(|it| it.may_have_terminal)
        };
        for options in ["restrict,pty", "No-X11-Forwarding", r#"environment="A=b, \"c\" d""#] {
            assert_eq!(has_terminal(options), Some(true), "{options}");
        }
        for options in ["restrict", "NO-PTY", "pty,restrict"] {
            assert_eq!(has_terminal(options), Some(false), "{options}");
        }
        let hidden = format!("command=\"echo {KEY} \"");
        for options in ["FROM=\"192.0.2.1\"", "pty,cert-authority", "no-such", "\"", &hidden] {
            assert_eq!(has_terminal(options), None, "{options}");
        }
    }

    #[test]
    fn a_line_that_is_skipped_is_named_and_the_others_hold() {
        let all = read(format!("\nssh-ed25519 AAAA\nfrom=\"192.0.2.1\" {KEY}\n{KEY}"));
        assert_eq!(all.keys.len(), 1);
        assert!(all.skipped[0].contains("line 2: this isn't a public key"));
        assert!(all.skipped[1].contains("line 3: the arcade can't obey the option from="));
    }
}
