//! Whose each name is, where many people share the score tables.
//!
//! Two names are alike if they look the same, by Unicode's confusable skeletons, either as they are
//! written or in lower case. So "Ian" is like "lan" and like "IAN", but not like "Lan".

mod upgrade;

use std::fs;
use std::path::PathBuf;

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use unicode_security::skeleton;

use super::wait_for_turn;
use crate::engine::text::narrowed;

/// A folder with two files for each name, one for each way of being alike.
#[derive(Clone)]
pub struct Names(pub PathBuf);

/// A name that is taken. Its files hold these two, a line each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holder {
    pub owner: String,
    /// As its owner spells it.
    pub name: String,
}

impl Names {
    pub fn are_alike(one: &str, other: &str) -> bool {
        file_names(one).iter().zip(file_names(other)).any(|(one, other)| *one == other)
    }

    fn paths(&self, name: &str) -> [PathBuf; 2] {
        file_names(name).map(|file| self.0.join(file))
    }

    fn holders(&self, name: &str) -> impl Iterator<Item = Holder> {
        self.paths(name).into_iter().filter_map(|path| read(&path))
    }

    /// Whoever is meant by a name that was typed.
    pub fn holder(&self, name: &str) -> Option<Holder> {
        self.holders(name).next()
    }

    /// Somebody else's name that is like this one. A guest owns none.
    pub fn in_the_way(&self, name: &str, owner: Option<&str>) -> Option<String> {
        self.holders(name).find(|it| Some(&*it.owner) != owner).map(|it| it.name)
    }

    /// Whether the name is this owner's, now if it wasn't before.
    pub fn reserve(&self, name: &str, owner: &str) -> bool {
        let Ok(_turn) = wait_for_turn(&self.0.join("names")) else { return false };
        let text = format!("{owner}\n{name}\n");
        let keep = |path: &PathBuf| {
            read(path).is_some_and(|it| it.name == name) || fs::write(path, &text).is_ok()
        };
        self.in_the_way(name, Some(owner)).is_none() && self.paths(name).iter().all(keep)
    }

    pub fn release(&self, name: &str, owner: &str) {
        for path in self.paths(name) {
            if read(&path).is_some_and(|it| it.owner == owner) {
                fs::remove_file(path).ok();
            }
        }
    }
}

fn read(path: &PathBuf) -> Option<Holder> {
    let text = fs::read_to_string(path).ok()?;
    let (owner, name) = text.trim_end().split_once('\n')?;
    Some(Holder { owner: owner.to_owned(), name: name.to_owned() })
}

fn file_names(name: &str) -> [String; 2] {
    let hash = |text: String| HEXLOWER.encode(&Sha256::digest(text)[..16]);
    let caseless = appearance(&name.to_lowercase()).to_lowercase();
    [format!("{}.caseless", hash(caseless)), format!("{}.written", hash(appearance(name)))]
}

/// A name's skeleton, without its spaces and punctuation unless those are all that it has.
fn appearance(name: &str) -> String {
    const NON_JOINER: char = '\u{200c}';
    let is_slight = |it: char| it.is_whitespace() || it.is_ascii_punctuation() || it == NON_JOINER;
    let whole: String = skeleton(&narrowed(name)).collect();
    Some(whole.replace(is_slight, "")).filter(|letters| !letters.is_empty()).unwrap_or(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_its_first_owners_however_it_is_spelt() {
        let folder = tempfile::tempdir().unwrap();
        let names = Names(folder.path().into());
        assert!(names.reserve("CAROL", "one") && names.reserve("Carol", "one"));
        for copy in ["carol", "Car0l", "CaroI", "Carol!", "C a r o l", "Саrоl", "../Carol"] {
            assert!(!names.reserve(copy, "other"), "{copy}");
            assert_eq!(names.in_the_way(copy, None).as_deref(), Some("Carol"));
        }
        names.release("Carol", "other");
        assert_eq!(names.holder("Carol").unwrap().owner, "one");
        names.release("Carol", "one");
        assert!(names.reserve("Carol", "other"));
    }

    #[test]
    fn names_that_look_different_are_different() {
        let pairs = [("Ian", "Lan"), ("ไก่", "ไก"), ("น้ำ", "นำ"), ("Hùng", "Hưng"), ("李", "黎")];
        for (one, other) in pairs.into_iter().chain([("..", "?"), ("Carol", "Carola")]) {
            assert!(!Names::are_alike(one, other), "{one} {other}");
        }
        assert!(Names::are_alike("Ian", "lan") && Names::are_alike("Zoë", "ZOE\u{308}"));
    }

    #[test]
    fn a_stored_name_is_found() {
        let names = Names(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/names").into());
        assert_eq!(names.holder("ADA"), Some(Holder { owner: "key".into(), name: "Ada".into() }));
    }
}
