//! The way in for `benches/jacques.rs`.

use std::fmt::Write;

use jacks_arcade::internals::jacques::{Extent, MOST_ENTRIES, Source, check};

/// A corridor of scenes, ten to a stage. Each has a lever with a flag of its own, an optional
/// note with another, a death, things, a reply and hints.
pub fn long_story(scenes: usize) -> String {
    let mut text = String::from("format = 1\ntitle = \"Corridor\"\nholding = [\"AS\"]\n");
    text += "[death.pit]\ntext = \"You fall.\"\n[ending.out]\ntext = \"You are out.\"\n";
    for n in 0..scenes {
        let onward = match n + 1 {
            next if next == scenes => "end = \"out\"".to_owned(),
            next if next % 10 == 0 => format!("stage = \"s{next}\""),
            next => format!("go = \"r{next}\""),
        };
        if n % 10 == 0 {
            let _ = writeln!(text, "[stage.s{n}]\nscene = \"r{n}\"");
        }
        let _ = write!(
            text,
            r#"[scene.r{n}]
text = "Room {n} has a lever, a note, a pit and a door."
hints = ["Try the lever.", "Pull the lever and open the door."]
things = {{ "lever, handle" = "Iron.", "door" = "Oak.", "pit, hole" = "Deep." }}
replies = {{ "hit door" = "It holds." }}
choice.pull = {{ say = ["pull/push the lever"], unless = "open{n}", set = "open{n}" }}
choice.note = {{ say = "read the note", unless = "read{n}", set = "read{n}" }}
choice.jump = {{ say = "jump into the pit", die = "pit" }}
choice.door = {{ say = ["open the door", "go north"], if = "open{n}", {onward} }}
"#
        );
    }
    text
}

/// Loads and checks a story. Gives the number of states if it is proved to have no fault.
pub fn states_proved(text: String) -> Option<usize> {
    let report = check(Source { path: "bench.toml".into(), text }, MOST_ENTRIES).ok()?;
    match report.extent {
        Extent::Complete(states) if report.faults.is_empty() => Some(states),
        _ => None,
    }
}
