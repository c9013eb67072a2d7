//! The keys of those who may come in.

use std::path::Path;

use russh::keys::ssh_key::authorized_keys;
use russh::keys::{HashAlg, PublicKey};

use crate::engine::{Failure, files};

/// As `ssh` and `ssh-keygen -l` show it.
pub fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

/// The fingerprint in letters that any file system takes.
pub fn folder_name(key: &PublicKey) -> String {
    fingerprint(key).replace("SHA256:", "").replace('/', "_").replace('+', "-")
}

/// A file in the form of OpenSSH's `authorized_keys`.
pub fn read_authorized(path: &Path) -> Result<Vec<PublicKey>, Failure> {
    let text = files::read_text(path)?;
    let lines = text.lines().map(str::trim).zip(1..);
    let listed = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let read = |(line, number)| {
        authorized(line).map_err(|cause| files::unusable_line(path, number, cause))
    };
    listed.map(read).collect()
}

fn authorized(line: &str) -> Result<PublicKey, String> {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    // Without a comment, a line with options would be taken for a key with one.
    let entry: authorized_keys::Entry = format!("{line} comment")
        .parse()
        .map_err(|_| "this isn't a public key, such as the line in id_ed25519.pub".to_owned())?;
    // To pass over `from=` or `expiry-time=` would let in more than the host meant to.
    let holds_anyway = |option: &&str| *option == "restrict" || option.starts_with("no-");
    match entry.config_opts().iter().find(|option| !holds_anyway(option)) {
        Some(option) => Err(format!("the arcade can't obey the option {option}")),
        None => Ok(entry.public_key().clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// GitHub publishes this key, and the fingerprint below.
    const KEY: &str = "AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl";

    fn read(text: &str) -> Result<Vec<String>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let keys = read_authorized(file.path()).map_err(|failure| failure.to_string())?;
        Ok(keys.iter().map(fingerprint).collect())
    }

    #[test]
    fn keys_are_read_as_people_save_them() {
        let text = format!(
            "\u{feff}# friends\r\n\r\n ssh-ed25519\t{KEY}  Ada on her laptop \r\n\
             restrict,no-pty ssh-ed25519 {KEY}\r\nno-pty ssh-ed25519 {KEY} bo"
        );
        assert_eq!(read(&text).unwrap(), ["SHA256:+DiY3wvvV6TuJJhbpZisF/zLDA0zPMSvHdkr4UvCOqU"; 3]);
    }

    #[test]
    fn a_line_that_cant_be_obeyed_is_named() {
        assert!(
            read("\nssh-ed25519 AAAA").unwrap_err().contains("line 2: this isn't a public key")
        );
        let limited = read(&format!("from=\"192.0.2.1\" ssh-ed25519 {KEY} ada")).unwrap_err();
        assert!(limited.contains("line 1: the arcade can't obey the option from="), "{limited}");
    }
}
