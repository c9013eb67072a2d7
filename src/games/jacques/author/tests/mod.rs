mod advice;
mod agreement;

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::check::{Extent, Report};
use super::*;
use crate::art::Glyphs;
use crate::engine::{Chance, Game, Seat, Stream};
use crate::games::jacques::Jacques;
use crate::games::jacques::library::{SHIPPED, playable};
use crate::games::jacques::story::Source;

/// A sound story, which ends inside its only scene so that a test can add to it.
const SOUND: &str = "format = 1
title = 'T'
stage.one = { scene = 'hall', hints = 'Go on.' }
ending.out.text = 'Out.'
[scene.hall]
choice.leave = { say = 'leave', end = 'out' }
";

fn source(text: &str) -> Source {
    Source { path: "tiny.toml".into(), text: text.to_owned() }
}

fn reports(text: &str) -> Vec<String> {
    let Report { story, faults, .. } = check(source(text), MOST_ENTRIES).unwrap();
    faults.iter().map(|fault| fault.in_full(&story.source)).collect()
}

/// The story has one fault, and its report has all of these in it.
#[track_caller]
fn assert_fault(text: &str, wanted: &[&str]) {
    let reports = reports(text);
    assert_eq!(reports.len(), 1, "{}", reports.join("\n"));
    for wanted in wanted {
        assert!(reports[0].contains(wanted), "no \"{wanted}\" in\n{}", reports[0]);
    }
}

fn with(more: &str) -> String {
    format!("{SOUND}{more}")
}

#[test]
fn every_shipped_story_and_the_template_are_proved() {
    let shipped =
        SHIPPED.iter().map(|&(name, bytes)| Place::Shipped(name, bytes).read().unwrap().text);
    for text in shipped.chain([TEMPLATE, SOUND].map(str::to_owned)) {
        assert_eq!(reports(&text).join("\n"), "");
        assert!(states_proved(text).is_some());
    }
}

#[test]
fn an_unknown_key() {
    let wanted =
        ["unknown key `txet`", "tiny.toml:7:1", "txet = 'A hall.'", "did you mean `text`?"];
    assert_fault(&with("txet = 'A hall.'"), &wanted);
}

#[test]
fn a_value_of_the_wrong_shape_and_a_missing_one() {
    assert_fault(&with("title = 3"), &["`title` should be text", "tiny.toml:7"]);
    assert_fault(&with("choice.mute = {}"), &["no way to say the choice `mute`", "add say ="]);
    assert_fault(&SOUND.replace("title = 'T'", ""), &["`title` is missing"]);
    assert_fault(
        &with("choice.a = { say = 'dig', gain = 'ace of spads' }"),
        &["neither a card nor"],
    );
    assert_fault(
        &with("choice.a = { say = 'dig', go = 'hall', end = 'out' }"),
        &["both `go` and `end`"],
    );
}

#[test]
fn a_broken_link() {
    assert_fault(&with("exits.north = 'hal'"), &["no scene `hal`", "did you mean `hall`?"]);
    assert_fault(&with("choice.a = { say = 'jump', die = 'pit' }"), &["add [death.pit]"]);
}

#[test]
fn an_unreachable_scene() {
    assert_fault(&with("[scene.attic]"), &["the scene `attic` is unreachable", "go = \"attic\""]);
}

#[test]
fn an_unreachable_ending() {
    assert_fault(&with("[ending.rich]"), &["the ending `rich` is unreachable"]);
}

#[test]
fn a_choice_whose_flags_are_never_true_together() {
    let more = "choice.red = { say = 'eat', unless = 'blue', set = 'red' }
        choice.blue = { say = 'drink', unless = 'red', set = 'blue' }
        choice.both = { say = 'sing', if = ['red', 'blue'] }";
    assert_fault(&with(more), &["the choice `hall.both` is unreachable", "tiny.toml:9"]);
}

#[test]
fn a_flag_that_is_never_set() {
    let more = "choice.a = { say = 'light lamp', unless = 'lamp-lti', set = 'lamp-lit' }";
    assert_fault(&with(more), &["the flag `lamp-lti` is never set", "did you mean `lamp-lit`?"]);
}

#[test]
fn a_hint_that_runs_out() {
    let text = with("choice.a = { say = 'sit', set = 'sat' }")
        .replace("'Go on.'", "{ unless = 'sat', text = 'Sit.' }");
    assert_fault(&text, &["no hint in the scene `hall`", "the shortest way there", " sit\n"]);
}

#[test]
fn a_phrase_that_fits_two_choices() {
    let more = "choice.a = { say = 'take the key' }\nchoice.b = { say = ['sing', 'take key'] }";
    assert_fault(&with(more), &["\"take the key\" fits two choices, `hall.a` and `hall.b`"]);
}

#[test]
fn the_same_phrase_is_fine_on_choices_that_are_never_open_together() {
    let more = "choice.on = { say = 'press switch', unless = 'on', set = 'on' }
        choice.off = { say = 'press switch', if = 'on', clear = 'on' }";
    assert_eq!(reports(&with(more)).len(), 0);
}

#[test]
fn a_picture_that_is_too_wide() {
    let picture = |glyph: &str, count| with(&format!("picture = '{}'", glyph.repeat(count)));
    assert_fault(&picture("#", 77), &["too wide", "77 columns"]);
    assert_fault(&picture("灯", 39), &["78 columns"]);
    assert_eq!(reports(&picture("#", 76)).len(), 0);
}

#[test]
fn a_dead_end_unless_a_death_restarts_the_stage() {
    let pit = with("exits.down = 'pit'\n[scene.pit]\n");
    assert_fault(&pit, &["no ending can be won after `hall.down`", " go down\n"]);
    assert_eq!(
        reports(&format!("{pit}choice.a = {{ say = 'wait', die = 'd' }}\n[death.d]")).len(),
        0
    );
}

#[test]
fn a_stage_entered_without_what_it_needs_is_a_trap_although_one_can_die_there() {
    let more = "choice.take = { say = 'take ace', gain = 'AS' }
        choice.on = { say = 'go on', stage = 'two' }
        [stage.two]\nscene = 'vault'\nhints = 'Dig.'\n[death.d]\n[scene.vault]
        choice.dig = { card = 'AS', end = 'out' }
        choice.die = { say = 'wait', die = 'd' }";
    assert_fault(
        &with(more),
        &["no ending can be won after `hall.on`", "only comes back to this stage"],
    );
}

#[test]
fn a_check_that_meets_its_limit_proves_nothing() {
    let switch =
        |n| format!("choice.s{n} = {{ say = 'press b{n}', unless = 'f{n}', set = 'f{n}' }}\n");
    let text = with(&(0..10).map(switch).collect::<String>());
    assert_eq!(check(source(&text), MOST_ENTRIES).unwrap().extent, Extent::Complete(1024));
    assert!(matches!(check(source(&text), 20).unwrap().extent, Extent::Incomplete(_)));
}

#[test]
fn a_file_that_is_not_a_story_is_refused_by_line() {
    let error = |text: &str| check(source(text), MOST_ENTRIES).err().unwrap().to_string();
    assert!(error("format = 1\ntitle = 'T\n").starts_with("tiny.toml, line 2: this isn't TOML"));
    assert!(error("format = 3").contains("newer arcade"));
    assert!(error(" \n").contains("empty"));
}

#[test]
fn the_map_has_every_choice_and_escapes_its_labels() {
    let story = playable(source(&with(r#"choice.a = { say = 'say "hi"', if = 'x' }"#))).unwrap();
    let map = map::map(&story, Glyphs::Unicode).join("\n");
    assert!(map.contains(r#""scene.hall" -> "ending.out" [label="leave"];"#), "{map}");
    assert!(map.contains(r#"[label="say \"hi\"", style=dashed];"#), "{map}");
}

#[test]
fn a_label_stays_text_when_its_glyphs_are_replaced() {
    let more = "title = '“Hall” ╲ &lt;'\nexits.up = 'é'\nexits.down = 'e'\n[scene.'é']\n[scene.e]";
    let map = map::map(&playable(source(&with(more))).unwrap(), Glyphs::Ascii).join("\n");
    assert!(map.contains(r#"[label="\"Hall\" \\ &amp;lt;", shape"#), "{map}");
    assert_eq!((map.is_ascii(), map.matches(r#""scene.e" [label="e","#).count()), (true, 1));
}

/// Whether a story can be won from everywhere, by playing the whole game, deaths and all.
fn is_always_winnable(text: &str) -> bool {
    let story = Arc::new(playable(source(text)).unwrap());
    let chance = &mut Chance::new("1".parse().unwrap(), Stream::Deal);
    let place = |game: &Jacques| {
        let view = game.view(Seat::FIRST.into());
        (view.stage, view.scene, serde_json::to_string(&view.flags).unwrap(), view.ending)
    };
    let start = Jacques::new(&story, 1, chance);
    let mut next = HashMap::new();
    let mut stack = vec![(place(&start), start)];
    while let Some((checkpoint, game)) = stack.pop() {
        if next.contains_key(&(place(&game), checkpoint.clone())) {
            continue;
        }
        let mut onward = Vec::new();
        for mv in Jacques::moves(&game.view(Seat::FIRST.into())) {
            let mut after = game.clone();
            after.play(Seat::FIRST, mv, chance).unwrap();
            let checkpoint = if after.is_checkpoint() { place(&after) } else { checkpoint.clone() };
            onward.push((place(&after), checkpoint.clone()));
            stack.push((checkpoint, after));
        }
        next.insert((place(&game), checkpoint), onward);
    }
    let mut won: HashSet<_> = next.keys().filter(|state| state.0.3.is_some()).collect();
    while let Some((state, _)) = next
        .iter()
        .find(|(state, onward)| !won.contains(state) && onward.iter().any(|to| won.contains(to)))
    {
        won.insert(state);
    }
    won.len() == next.len()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_checker_finds_a_trap_exactly_when_play_can(choices in prop::collection::vec((0..3, 0..8usize, 0..6usize, 0..8usize), 6..14)) {
        let mut text = "format=1\ntitle='T'\nstage.a.scene='r0'\nstage.b.scene='r2'\n".to_owned();
        text += "death.d={}\nending.e={}\nscene.r0.text='0'\nscene.r1.text='1'\nscene.r2.text='2'\n";
        for (n, (scene, when, change, leads)) in choices.into_iter().enumerate() {
            let when = ["if='x',", "if='y',", "unless='x',", "unless='y',"].get(when).unwrap_or(&"");
            let change = ["set='x',", "set='y',", "clear='x',"].get(change).unwrap_or(&"");
            let leads = ["go='r0'", "go='r1'", "go='r1'", "go='r2'", "stage='b'", "die='d'", "end='e'", "end='e'"][leads];
            writeln!(text, "scene.r{scene}.choice.c{n} = {{ say='w{n}', {when} {change} {leads} }}").unwrap();
        }
        let finds_trap = reports(&text).iter().any(|report| report.contains("no ending can be won"));
        prop_assert_eq!(finds_trap, !is_always_winnable(&text), "{}", text);
    }
}

/// Loads and checks a story. Gives the number of states if it is proved to have no fault.
fn states_proved(text: String) -> Option<usize> {
    let report = check(source(&text), MOST_ENTRIES).ok()?;
    match report.extent {
        Extent::Complete(states) if report.faults.is_empty() => Some(states),
        _ => None,
    }
}
