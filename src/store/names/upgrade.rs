//! In format 1 a name had one file, which held its owner but not its spelling.

use std::fs;

use super::Names;

impl Names {
    /// Brings any files of format 1 up to date. `in_use` lists every name that somebody goes by or
    /// has scored under.
    pub fn upgrade(&self, in_use: impl FnOnce() -> Vec<String>) {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|it| it.path());
        let old: Vec<_> = paths.filter(|path| path.extension().is_none()).collect();
        if old.is_empty() {
            return;
        }
        for name in in_use() {
            if let Ok(owner) = fs::read_to_string(self.0.join(old_file_name(&name))) {
                self.reserve(&name, &owner);
            }
        }
        for path in old {
            fs::remove_file(path).ok();
        }
    }
}

/// What format 1 called a name's file.
fn old_file_name(name: &str) -> String {
    const CYRILLIC_AND_GREEK: &str = "авекмнорстухіѕјαβεζηικμνορτυχ";
    const LATIN: &str = "abekmhopctyxisjabezhikmnoptyx";
    let latin = |glyph| {
        let mut pairs = CYRILLIC_AND_GREEK.chars().zip(LATIN.chars());
        pairs.find(|pair| pair.0 == glyph).map_or(glyph, |pair| pair.1)
    };
    let plain = deunicode::deunicode(&name.to_lowercase().chars().map(latin).collect::<String>());
    let plain = plain.to_lowercase().replace('0', "o").replace(['1', 'i', '|'], "l");
    match plain.chars().filter(char::is_ascii_alphanumeric).take(100).collect::<String>() {
        signs_alone if signs_alone.is_empty() => format!("-{:x}", crc32fast::hash(name.as_bytes())),
        letters => letters,
    }
}

#[test]
fn a_name_of_format_1_stays_its_owners_and_no_longer_blocks_another() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lan"), "one").unwrap();
    let names = Names(folder.path().into());
    names.upgrade(|| vec!["Ian".into(), "Nobody".into()]);
    assert_eq!(names.holder("ian").unwrap().owner, "one");
    assert!(names.reserve("Lan", "other") && names.holder("Nobody").is_none());
}
