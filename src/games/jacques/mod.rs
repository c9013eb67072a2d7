//! Magic Jacques: typed stories in which the right card keeps you alive.
//!
//! The engine knows no story. A file is loaded into a [`story`], which the [`rules`] play; the
//! [`parser`] turns typed words into its choices, and [`author`] has the tools that check it.

mod aids;
pub mod author;
mod coverage;
mod finds;
mod flags;
mod history;
mod language;
mod library;
mod narration;
mod parser;
mod rules;
mod screen;
pub mod story;
mod text;
mod trophies;

pub use rules::Jacques;

use crate::art::{Drawing, Tone};
use crate::engine::{Chance, Choices, Failure, Player};
use crate::playable::{
    Adventure, Bookshelf, Command, Info, Order, Playable, Ranking, Rewards, Role, Seating, Setting,
    Values, command,
};
use crate::store::Home;

const RULES: &str = "\
There is one rule: do not die.

Type what you want to do, in your own words: \"examine the mirror\", \"talk to the clown\", \"play \
the ace\". The clues are in the prose, and playing the right card is what keeps you alive. Looking \
at things is always safe.

A death takes you back to the start of the stage, or in a long story by one move. Any ending wins, \
and the fewer deaths the better. If you are stuck, hint says a little more each time, and options \
lists the moves that are no secret, the fatal ones too.";

const STORY: Setting = Setting {
    name: "story",
    label: "Story",
    help: "The story to play: its name, or a file",
    values: Values::Open {
        placeholder: "NAME|FILE",
        takes_files: true,
        suggest: |_, home| library::suggestions(home),
    },
    default: |_| library::FIRST_STORY,
    role: Role::Challenge,
};

/// The folder of the record that is being opened, if one is.
const RECORD_FOLDER: &str = "record-folder";

const COMMANDS: &[Command] = &[
    Command::typed("VERB NOUN", "do something, in your own words"),
    Command::typed("play CARD", "play a card: ace of spades, AS, or just ace"),
    Command::typed("examine THING", "look closely at anything in the prose (x)"),
    Command::typed("look", "describe the scene again (l)"),
    Command::typed("cards", "list what you hold (inventory, i)"),
    Command::typed("go DIRECTION", "north, south, east, west, up, down or back (n, s, e, w, u, d)"),
    Command::typed("go to PLACE", "walk to a place by its name, however far"),
    Command::typed("exits", "list the ways out; map draws the places seen so far"),
    Command::typed("ask NAME about TOPIC", "talk to somebody; topics lists what you might ask"),
    Command::typed("journal", "list your goals, and the clues that you have found"),
    Command::typed("ONE. ANOTHER", "do several things in turn (or use then, and, or a comma)"),
    Command::typed("score", "show your progress; about describes the story"),
    Command::typed("brief", "shorten places seen before; verbose gives them in full"),
    Command::typed("oops WORD", "mend a word of the last line"),
    Command::typed("again", "repeat the last command (g)"),
    Command::typed("wait", "let time pass (z)"),
    screen::OPTIONS,
    screen::HINT,
    Command::typed("undo", "take back a move, but not a death"),
    Command::typed("redo", "play an undone move again"),
    command::RESTORE,
    command::TRANSCRIPT,
    screen::COMPLETE,
    screen::SCROLL,
    screen::HISTORY,
];

impl Playable for Jacques {
    const INFO: &'static Info = &Info {
        id: "jacques",
        name: "Magic Jacques",
        blurb: "Type your way out. One rule: do not die.",
        other_names: &library::SHELF,
        playing_time: "5-60 min",
        accent: Tone::Purple,
        emblem: Drawing {
            unicode: &["  ▗▄▄▄▖   ✦ ╭──╮", "  ▐███▌  ╱  │J♠│", " ▄▟███▙▄╱   ╰──╯"],
            ascii: &["   ___    * .--.", "  |###|  /  |JS|", " _|###|_/   '--'"],
        },
        rules: RULES,
        seating: Seating::Alone,
        settings: &[STORY],
        bookshelf: Some(Bookshelf { setting: STORY.name, books: library::books }),
        commands: COMMANDS,
        ranking: Ranking {
            heading: "Deaths",
            order: Order::LowestFirst,
            time_breaks_ties: false,
            words: |it| crate::engine::grammar::count(it as usize, "death"),
        },
        tools: &[author::TOOL],
        daily: trophies::DAILY,
        ..Info::USUAL
    };

    const ADVENTURE: Option<Adventure<Self>> = Some(Adventure {
        check_undo: Self::can_undo,
        is_checkpoint: Self::is_checkpoint,
        overrides_command: text::overrides_command,
        as_typed: text::as_typed,
    });

    const REWARDS: Rewards<Self> = trophies::REWARDS;

    type Text = text::StoryText;
    type Screen = screen::StoryScreen;

    fn prepare(
        choices: &mut Choices,
        _: &[Player],
        _: &mut Chance,
        home: &Home,
    ) -> Result<Self::Setup, Failure> {
        let place = library::Place::of(choices.get(STORY.name), home)?;
        let place = place.or_beside(choices.get(RECORD_FOLDER));
        let story = place.open_shared()?;
        choices.set(STORY.name, place.name());
        Ok(story)
    }
}
