//! What the checker says about the mistakes that authors make.

use super::*;

/// The same sound story, in format 2.
fn newer(more: &str) -> String {
    with(more).replace("format = 1", "format = 2")
}

fn warnings(text: &str) -> Vec<String> {
    let Report { faults, warnings, .. } = check(source(text), MOST_ENTRIES).unwrap();
    assert!(faults.is_empty(), "{faults:?}");
    warnings.iter().map(|warning| format!("{}; {}", warning.problem, warning.fix)).collect()
}

#[test]
fn a_link_to_another_kind_of_page_names_the_key_for_it() {
    assert_fault(&with("choice.a = { say = 'sing', go = 'out' }"), &["write end = \"out\""]);
    assert_fault(&with("exits.up = 'out'"), &["give a choice end = \"out\""]);
}

#[test]
fn an_items_second_name_is_one_fault_and_not_all_that_follows_from_it() {
    let more = "choice.a = { say = 'take can', gain = 'oil can' }
        choice.b = { say = 'climb', if = 'oil', go = 'loft' }
        [scene.loft]\nchoice.c = { say = 'jump', die = 'fall' }\n[death.fall]
        [items]\n'oil can, oil' = 'Full.'";
    assert_fault(&with(more), &["only another name for the item `oil can`"]);
    let gained = more.replace("gain = 'oil can'", "gain = ['oil can', 'oil']");
    assert_fault(&with(&gained), &["goes by its first name: write `oil can`"]);
}

#[test]
fn a_key_from_another_language_or_from_format_2() {
    assert_fault(
        &with("choice.a = { say = 'sing', else = 'No.' }"),
        &["did you mean `otherwise`?"],
    );
    assert_fault(&with("choice.a = { say = 'sing', once = true }"), &["write format = 2"]);
}

#[test]
fn what_only_looks_wrong_is_a_warning() {
    let exits = "exits = { nroth = 'hall', forth = 'hall', gangway = 'hall' }";
    assert_eq!(warnings(&with(exits)), ["the exit `nroth` is no direction; did you mean `north`?"]);
    let idle = warnings(&with("choice.a = { say = 'sing', set = 'sung' }"));
    assert!(idle.len() == 1 && idle[0].contains("`sung` is set but never read"), "{idle:?}");
    let split = warnings(&newer(r#"text = "{One.\n\nTwo.|Three.}""#));
    assert!(split.len() == 1 && split[0].contains("braces would be shown"), "{split:?}");
    let mute = warnings(&SOUND.replace("out.text", "out.title"));
    assert!(mute.len() == 1 && mute[0].contains("the ending `out` has no text"), "{mute:?}");
}

#[test]
fn mistakes_in_format_2_name_their_cause() {
    let sing = |keys: &str| format!("choice.a = {{ say = 'sing', {keys} }}\n");
    let more = "[counters]\ntries = 3\n[things]\n'owl, bird' = { at = 'hall', text = 'Round.' }";
    for (keys, wanted) in [
        ("add = 'trise'", "did you mean `tries`?"),
        ("if = 'tries = 4'", "run from `0` to `3`"),
        ("set = 'tries'", "isn't a flag"),
        ("start = 'fuse'", "add [timer.fuse]"),
        ("if = 'bird is here'", "write `owl`"),
        ("if = 'owl is open'", "give it open = true"),
        ("if = 'owl in hal'", "did you mean `hall`?"),
        ("move.owl = 'moon'", "there is no place `moon`"),
        ("card = 'any pair'", "0 ways to make `any pair`"),
        ("card = 'any meld'", "no kind of card"),
        ("once = 'yes'", "true or false"),
    ] {
        assert_fault(&newer(&(sing(keys) + more)), &[wanted]);
    }
    assert_fault(&newer("paint = '''\nRR\nRq'''"), &["`q`, in row 2"]);
    assert_fault(&newer(&format!("paint = '{}'", "R".repeat(31))), &["within 30 by 22"]);
    assert_fault(
        &newer("[things]\nbox = { text = 'B.', holds = 'in', at = 'box' }"),
        &["depends on itself"],
    );
}

#[test]
fn one_deal_that_cannot_be_won_is_a_fault_with_its_seed() {
    let text = newer("[items]\nkey = { at = ['hall', 'nowhere'], text = 'Iron.' }")
        .replace("end = 'out'", "if = 'key', end = 'out'");
    assert_fault(&text, &["no ending can be won from the start", "starts, with --seed"]);
}

#[test]
fn a_death_that_takes_back_one_move_is_no_way_out_of_a_trap() {
    let pit =
        newer("exits.down = 'pit'\n[scene.pit]\nchoice.a = { say = 'sing', die = 'd' }\n[death.d]");
    assert_eq!(reports(&pit).len(), 0);
    assert_fault(&format!("after-death = 'move'\n{pit}"), &["can be won after `hall.down`"]);
}

#[test]
fn forty_things_in_any_order_are_proved_and_a_trap_among_them_is_found() {
    let names: Vec<_> = (0..40).map(|n| format!("b{n}")).collect();
    let items: String =
        names.iter().map(|name| format!("{name} = {{ at = 'hall', text = 'B.' }}\n")).collect();
    let story = |more: &str| {
        newer(&format!("{more}\n[items]\n{items}"))
            .replace("end = 'out'", &format!("if = {names:?}, end = 'out'"))
    };
    assert_eq!(states_proved(story("")), Some(1 << 40));
    let trap = story("choice.eat = { say = 'eat b7', if = ['b7', 'b31'], lose = 'b7' }");
    assert_fault(&trap, &["can be won after `hall.eat`", "take the b31\n", " eat b7\n"]);
}
