//! What a line put into the menu's slot asks for, on the full screen and in lines alike.

use super::Arcade;
use crate::catalog::{self, CABINETS, rule_files};
use crate::engine::text::{first_word, move_words, narrowed};
use crate::net::{Code, Invite};
use crate::playable::Info;
use crate::store::Names;

/// Each holds the words that followed its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuLine<'a> {
    /// By its place in the catalog.
    Cabinet(usize),
    /// A game on a shelf, or a rule file, by a name that [`Arcade::find_game`] takes.
    Game(&'a str),
    Help,
    Cards(&'a str),
    Scores(&'a str),
    Daily(&'a str),
    Calendar(&'a str),
    History(&'a str),
    Replay(&'a str),
    Review(&'a str),
    Puzzle(&'a str),
    Trophies,
    Settings(&'a str),
    Resume(&'a str),
    Discard(&'a str),
    Join(&'a str),
    Lobby(&'a str),
    Who,
    Challenge(&'a str),
    /// Goes to the open table of the visitor who has this name.
    Visit(&'a str),
    WaitingTable,
    Quit,
    /// A slip of the fingers for this line, and the name to ask about.
    NearMiss {
        line: &'static str,
        name: &'static str,
    },
    /// This leaves the arcade too.
    Unlisted,
}

impl<'a> MenuLine<'a> {
    /// A visitor has a little more to say than a player at home, and only a person is asked back.
    pub fn read_for(arcade: &Arcade, line: &'a str) -> Self {
        let is_visitor = arcade.visitors.is_some();
        let (word, rest) = first_word(line);
        match Self::read(line) {
            Self::Unlisted if is_visitor && word == "challenge" => Self::Challenge(rest),
            Self::Unlisted if is_visitor && word == "watch" && !rest.is_empty() => {
                Self::Visit(rest)
            }
            Self::Join(name) if is_visitor && is_at_hand(arcade, name) => Self::Visit(name),
            // Its table may have closed a moment ago, and that mustn't end the visit.
            _ if word == "table" && rest.is_empty() && arcade.agenda.has_had_a_table() => {
                Self::WaitingTable
            }
            Self::Unlisted if is_own(arcade, without_play(line)) => Self::Game(without_play(line)),
            Self::Unlisted if is_visitor && word.trim_end_matches('?') == "who" => Self::Who,
            Self::Unlisted if is_visitor && Code::pasted(line).is_ok() => Self::Join(line),
            Self::Unlisted if arcade.permissions.interrupt => {
                near_miss(line).unwrap_or(Self::Unlisted)
            }
            slot => slot,
        }
    }

    pub fn read(line: &'a str) -> Self {
        let (word, rest) = first_word(line);
        match &*narrowed(&word) {
            "help" | "?" => Self::Help,
            "cards" => Self::Cards(rest),
            "scores" => Self::Scores(rest),
            "daily" | "today" => Self::Daily(rest),
            "calendar" => Self::Calendar(rest),
            "history" => Self::History(rest),
            "replay" => Self::Replay(rest),
            "review" => Self::Review(rest),
            "puzzle" | "puzzles" => {
                Self::Puzzle(if rest.is_empty() { catalog::USUAL_PUZZLES } else { rest })
            }
            "trophies" => Self::Trophies,
            "settings" => Self::Settings(rest),
            "resume" => Self::Resume(rest),
            "discard" => Self::Discard(rest),
            "lobby" => Self::Lobby(rest),
            "join" => Self::Join(rest),
            "" | "q" | "quit" | "exit" => Self::Quit,
            _ if line.parse::<Invite>().is_ok() => Self::Join(line),
            _ => game(line).unwrap_or(Self::Unlisted),
        }
    }
}

/// Whether this is the name of another visitor who is here.
fn is_at_hand(arcade: &Arcade, name: &str) -> bool {
    let mut here = arcade.visitors.iter().flat_map(|visitors| visitors.names_here());
    here.any(|other| Names::are_alike(&other, name))
}

fn without_play(line: &str) -> &str {
    match first_word(line) {
        (word, rest) if word == "play" => rest,
        _ => line.trim(),
    }
}

/// One slip is forgiven in a word of four letters or more, and two from eight.
fn near_miss(line: &str) -> Option<MenuLine<'static>> {
    const WORDS: [&str; 11] = [
        "calendar", "history", "puzzle", "cards", "scores", "daily", "trophies", "settings",
        "resume", "discard", "lobby",
    ];
    let mut typed = move_words(without_play(line));
    typed.retain(|word| word != "the");
    let typed = typed.concat();
    let games = catalog::games().flat_map(|game| {
        let Info { id, name, other_names, .. } = *game.info;
        let spellings =
            [id, name.trim_start_matches("The ")].into_iter().chain(other_names.iter().copied());
        spellings.map(move |spelling| (spelling, MenuLine::NearMiss { line: id, name }))
    });
    // From the last, so that a slip for "solitaire" asks about cards, which most people mean.
    let cabinets = CABINETS.iter().rev().filter_map(|cabinet| {
        let Info { id, name, .. } = *cabinet.info();
        Some((name.rsplit(' ').next()?, MenuLine::NearMiss { line: id, name }))
    });
    let words = WORDS.map(|word| (word, MenuLine::NearMiss { line: word, name: word }));
    let slips = |(spelling, meant): (&str, _)| {
        let spelling = move_words(spelling).concat();
        let slips = strsim::damerau_levenshtein(&typed, &spelling);
        (slips <= (spelling.len() / 4).min(2)).then_some((slips, meant))
    };
    let is_short = typed.len() < 40;
    let close = games.chain(cabinets).chain(words).filter(|_| is_short).filter_map(slips);
    close.min_by_key(|(slips, _)| *slips).map(|(_, meant)| meant)
}

fn is_own(arcade: &Arcade, name: &str) -> bool {
    let id = rule_files::id_from(name);
    let is_in_folder = rule_files::own_files(&arcade.home).iter().any(|(own, _)| *own == id);
    is_in_folder || name.to_lowercase().ends_with(".toml")
}

/// A cabinet by its number of tokens, its command, or its name or the end of that. A game on a
/// shelf by its command or its whole name.
fn game(line: &str) -> Option<MenuLine<'static>> {
    let mut words = move_words(line);
    words.retain(|word| !matches!(&**word, "play" | "token" | "tokens"));
    let typed = words.concat();
    let tokens = typed.parse::<usize>().ok().filter(|_| words.len() == 1 && !line.contains('-'));
    let is_named = |index: &usize| {
        let info = CABINETS[*index].info();
        let name = move_words(info.name);
        tokens == Some(index + 1)
            || typed == info.id
            || (0..name.len()).any(|from| name[from..].concat() == typed)
    };
    let is_called = |name: &str| move_words(name).concat() == typed;
    let shelved = || catalog::games().find(|it| is_called(it.info.id) || is_called(it.info.name));
    let cabinet = (0..CABINETS.len()).find(is_named).map(MenuLine::Cabinet);
    cabinet.or_else(|| shelved().map(|game| MenuLine::Game(game.info.id)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_known_and_another_word_isnt() {
        let meant = |typed| match near_miss(typed) {
            Some(MenuLine::NearMiss { name, .. }) => name,
            _ => "",
        };
        let slips = ["slapjak", "play Slap Jcak", "haerts", "klondyke", "socres"].map(meant);
        assert_eq!(slips, ["Slapjack", "Slapjack", "Hearts", "Klondike", "scores"]);
        let others = ["battleships", "blitz", "the last resort", "the royal gaem of ur"].map(meant);
        let ur = "The Royal Game of Ur";
        assert_eq!(others, ["Operation Steel Sabre", ur, "Magic Jacques", ur]);
        assert_eq!(meant("solitair"), "Card Solitaire");
        assert_eq!(["chess", "us", "bye", "99", "goodbye"].map(meant), [""; 5]);
    }

    #[test]
    fn a_game_is_started_by_its_tokens_or_its_name() {
        for line in
            ["3", "３", "+3", "03", "3.", "3 tokens", "pegs", "Peg Solitaire", "play solitaire"]
        {
            assert_eq!(MenuLine::read(line), MenuLine::Cabinet(2), "{line}");
        }
        assert_eq!(
            ["slap jack", "Royal Game of Ur"].map(MenuLine::read),
            [0, 4].map(MenuLine::Cabinet)
        );
        assert_eq!(
            ["Free Cell", "klondike 3", "baker's game", "play oh-hell"].map(MenuLine::read),
            ["freecell", "klondike-3", "bakers-game", "oh-hell"].map(MenuLine::Game)
        );
        for line in ["0", "99", "-3", "1 2", "2.5", "play", "chess", "!"] {
            assert_eq!(MenuLine::read(line), MenuLine::Unlisted, "{line}");
        }
    }
}
