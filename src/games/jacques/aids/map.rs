//! A map of the places seen. Places that the compass joins make one floor, and are drawn on a grid.

use std::collections::HashMap;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::engine::grammar::capitalised;
use crate::games::jacques::parser::{Situation, is_exit, way_of};
use crate::games::jacques::story::{Choice, Id, Position, Scene};

/// A column and a row.
type Square = (i32, i32);

const COMPASS: [(&str, Square); 8] = [
    ("north", (0, -1)),
    ("south", (0, 1)),
    ("east", (1, 0)),
    ("west", (-1, 0)),
    ("northeast", (1, -1)),
    ("northwest", (-1, -1)),
    ("southeast", (1, 1)),
    ("southwest", (-1, 1)),
];
/// Of a longer journey, only the places last seen are shown.
const MOST_PLACES: usize = 200;
const LONGEST_NAME: usize = 14;
const SHORTEST_NAME: usize = 8;
/// A name's brackets or arrows, and the line to the next.
const BETWEEN_NAMES: usize = 5;

pub struct Exit {
    /// Its direction, or else its phrase.
    pub way: String,
    pub line: String,
    /// Its place on the map, if that has been seen.
    to: Option<usize>,
    pub is_barred: bool,
}

struct Place {
    title: String,
    exits: Vec<Exit>,
}

pub struct Map {
    places: Vec<Place>,
    here: usize,
}

/// Places with their squares.
pub struct Floor(Vec<(usize, Square)>);

impl Exit {
    fn offset(&self) -> Option<Square> {
        COMPASS.iter().find(|point| point.0 == self.way).map(|point| point.1)
    }
}

impl Map {
    pub fn of(seen: &[(Id<Scene>, String)], here: &Situation) -> Self {
        let is_shown = |(count, place): &(usize, &(Id<Scene>, String))| {
            count + MOST_PLACES >= seen.len() || place.0 == here.at.scene
        };
        let seen: Vec<_> = seen.iter().enumerate().filter(is_shown).map(|shown| shown.1).collect();
        let numbers: HashMap<_, _> = seen.iter().map(|place| place.0).zip(0..).collect();
        let place = |(scene, title): &&(Id<Scene>, String)| {
            let at = Position { scene: *scene, ..here.at.clone() };
            let there = Situation::new(here.story, &at, None);
            let mut exits: Vec<Exit> = Vec::new();
            for (_, choice) in there.choices().filter(|(_, choice)| is_exit(choice, &there)) {
                let (way, is_barred) = (way_of(choice, &there), !choice.does.when.holds(&at));
                let to = here
                    .story
                    .destination(choice.does.leads)
                    .and_then(|to| numbers.get(&to).copied());
                let has_direction = |(_, other): (_, &Choice)| {
                    other.does.leads == choice.does.leads && way_of(other, &there).is_some()
                };
                let is_known = way.is_none() && there.choices().any(has_direction);
                if !is_known && (!is_barred || way.is_some() && choice.otherwise.applies(&at)) {
                    exits.push(Exit {
                        way: way.unwrap_or(&choice.label).to_owned(),
                        line: choice.label.clone(),
                        to,
                        is_barred,
                    });
                }
            }
            Place { title: title.clone(), exits }
        };
        Self {
            places: seen.iter().map(place).collect(),
            here: numbers.get(&here.at.scene).copied().unwrap_or(0),
        }
    }

    /// The ways out of the player's place, each with what is known of where it leads.
    pub fn exits(&self) -> impl Iterator<Item = (&Exit, String)> {
        self.places
            .get(self.here)
            .into_iter()
            .flat_map(|place| &place.exits)
            .map(|exit| (exit, self.exit_in_words(exit)))
    }

    fn exit_in_words(&self, exit: &Exit) -> String {
        match exit.to {
            _ if exit.is_barred => format!("{} (barred)", exit.way),
            _ if exit.way == exit.line => exit.way.clone(),
            Some(to) => format!("{} to {}", exit.way, self.places[to].title),
            None => format!("{} (unexplored)", exit.way),
        }
    }

    /// A line for each place of a floor.
    pub fn in_words(&self, floor: &Floor) -> Vec<String> {
        let line = |&(number, _): &(usize, Square)| {
            let ways: Vec<_> = self.places[number]
                .exits
                .iter()
                .filter(|exit| exit.way != exit.line || exit.to.is_some())
                .map(|exit| self.exit_in_words(exit))
                .collect();
            let mark = if number == self.here { " (you are here)" } else { "" };
            format!(
                "{}{mark}{}{}",
                self.places[number].title,
                if ways.is_empty() { "" } else { ": " },
                ways.join(", ")
            )
        };
        floor.0.iter().map(line).collect()
    }

    /// The ways from a floor that its drawing can't show: "Up from The Lobby: The Landing".
    pub fn stairs(&self, floor: &Floor) -> Vec<String> {
        let exits = floor.0.iter().flat_map(|one| {
            self.places[one.0].exits.iter().map(move |exit| (&self.places[one.0], exit))
        });
        let line = |(place, exit): (&Place, &Exit)| {
            format!(
                "{} from {}: {}",
                capitalised(&exit.way),
                place.title,
                exit.to.map_or("not yet explored", |to| &self.places[to].title)
            )
        };
        exits
            .filter(|(_, exit)| exit.offset().is_none() && exit.way != exit.line)
            .map(line)
            .collect()
    }

    /// In the order of first sight.
    pub fn floors(&self) -> Vec<Floor> {
        let mut floors: Vec<Floor> = Vec::new();
        for number in 0..self.places.len() {
            if floors.iter().all(|floor| floor.square_of(number).is_none()) {
                floors.push(self.floor_of(number));
            }
        }
        floors
    }

    pub fn own_floor(&self) -> Option<Floor> {
        self.floors().into_iter().find(|floor| floor.square_of(self.here).is_some())
    }

    fn floor_of(&self, first: usize) -> Floor {
        let (mut floor, mut next) = (Floor(vec![(first, (0, 0))]), 0);
        while let Some(&(from, _)) = floor.0.get(next) {
            let out = self.places[from].exits.iter().filter_map(|exit| exit.to.zip(exit.offset()));
            let back = self.places.iter().enumerate().flat_map(|(other, place)| {
                place
                    .exits
                    .iter()
                    .filter(|exit| exit.to == Some(from))
                    .filter_map(move |exit| exit.offset().map(|(x, y)| (other, (-x, -y))))
            });
            for (to, offset) in out.chain(back) {
                if floor.square_of(to).is_none() {
                    floor.add(to, floor.0[next].1, offset);
                }
            }
            next += 1;
        }
        floor
    }

    /// A floor's rows. One too large for the room is cut to the part around the player.
    pub fn drawn(&self, floor: &Floor, (width, height): (usize, usize)) -> Vec<String> {
        let (columns, rows) = (floor.span(|square| square.0), floor.span(|square| square.1));
        let pitch = ((width + 1) / columns.clone().count())
            .clamp(SHORTEST_NAME + BETWEEN_NAMES, LONGEST_NAME + BETWEEN_NAMES);
        let centre = floor.square_of(self.here).unwrap_or(floor.0[0].1);
        let (columns, rows) = (
            around(columns, centre.0, (width + 1) / pitch),
            around(rows, centre.1, height.saturating_sub(1) / 2),
        );
        let mut sheet = Sheet(vec![
            vec![" ".to_owned(); columns.clone().count() * pitch + 1];
            2 * rows.clone().count() + 1
        ]);
        let spot = |(x, y): Square| {
            ((x - columns.start()) * pitch as i32 + pitch as i32 / 2, 2 * (y - rows.start()) + 1)
        };
        let shown = || {
            floor
                .0
                .iter()
                .filter(|(_, square)| columns.contains(&square.0) && rows.contains(&square.1))
        };
        for &(number, square) in shown() {
            for (exit, offset) in
                self.places[number].exits.iter().filter_map(|exit| Some((exit, exit.offset()?)))
            {
                let to = exit.to.and_then(|to| floor.square_of(to));
                sheet.link(spot(square), offset, to.map(spot), pitch as i32 / 2);
            }
        }
        shown().for_each(|&(number, square)| {
            sheet.write(spot(square), &self.label(number, pitch - BETWEEN_NAMES))
        });
        let rows = sheet.0.iter().map(|row| row.concat().trim_end().to_owned());
        rows.filter(|row| !row.is_empty()).collect()
    }

    fn label(&self, number: usize, longest: usize) -> String {
        let Place { title, exits } = &self.places[number];
        let mut name = title.strip_prefix("The ").unwrap_or(title).to_owned();
        if name.width() > longest {
            name = textwrap::wrap(&name, longest)
                .first()
                .map(|line| line.to_string())
                .unwrap_or_default();
        }
        name.extend(
            [("up", '↑'), ("down", '↓')]
                .into_iter()
                .filter(|way| exits.iter().any(|exit| exit.way == way.0))
                .map(|way| way.1),
        );
        if number == self.here { format!("[{name}]") } else { format!(" {name} ") }
    }
}

/// At most so many of a range, with one of them as near the middle as it can be.
fn around(
    all: std::ops::RangeInclusive<i32>,
    middle: i32,
    most: usize,
) -> std::ops::RangeInclusive<i32> {
    let most = most.clamp(1, all.clone().count()) as i32;
    let first = (middle - most / 2).clamp(*all.start(), all.end() + 1 - most);
    first..=first + most - 1
}

impl Floor {
    pub fn is_one_place(&self) -> bool {
        self.0.len() == 1
    }

    fn square_of(&self, place: usize) -> Option<Square> {
        self.0.iter().find(|one| one.0 == place).map(|one| one.1)
    }

    fn span(&self, of: impl Fn(Square) -> i32) -> std::ops::RangeInclusive<i32> {
        let all = || self.0.iter().map(|one| of(one.1));
        all().min().unwrap_or(0)..=all().max().unwrap_or(0)
    }

    /// If its square is taken, all that lies that way moves one further off, which keeps lines straight.
    fn add(&mut self, place: usize, from: Square, offset: Square) {
        let square = (from.0 + offset.0, from.1 + offset.1);
        if self.0.iter().any(|one| one.1 == square) {
            for (_, (x, y)) in &mut self.0 {
                match offset {
                    (across, 0) if (*x - square.0) * across >= 0 => *x += across,
                    (_, down) if down != 0 && (*y - square.1) * down >= 0 => *y += down,
                    _ => {}
                }
            }
        }
        self.0.push((place, square));
    }
}

/// Cells of text. The second cell of a wide letter is empty.
struct Sheet(Vec<Vec<String>>);

impl Sheet {
    fn put(&mut self, (x, y): Square, glyph: &str) {
        let row = usize::try_from(y).ok().and_then(|y| self.0.get_mut(y));
        if let Some(cell) = row.zip(usize::try_from(x).ok()).and_then(|(row, x)| row.get_mut(x)) {
            glyph.clone_into(cell);
        }
    }

    fn write(&mut self, (middle, y): Square, text: &str) {
        let mut x = middle - text.width() as i32 / 2;
        for (letter, width) in text
            .chars()
            .filter_map(|letter| Some((letter, letter.width().filter(|&width| width > 0)? as i32)))
        {
            self.put((x + width - 1, y), "");
            self.put((x, y), &letter.to_string());
            x += width;
        }
    }

    /// A line runs all the way to a place that is straight ahead. Any other is a stub, which has a
    /// question mark if its end hasn't been seen.
    fn link(&mut self, from: Square, (across, down): Square, to: Option<Square>, reach: i32) {
        let stub = (from.0 + across * (reach - 1), from.1 + down);
        let end = to
            .filter(|to| ((to.0 - from.0).signum(), (to.1 - from.1).signum()) == (across, down))
            .unwrap_or(stub);
        match (across, down) {
            (_, 0) => {
                (from.0.min(end.0)..=from.0.max(end.0)).for_each(|x| self.put((x, from.1), "─"))
            }
            (0, _) => {
                (from.1.min(end.1)..=from.1.max(end.1)).for_each(|y| self.put((from.0, y), "│"))
            }
            _ => self.put(stub, if across == down { "╲" } else { "╱" }),
        }
        if to.is_none() {
            self.put(stub, "?");
        }
    }
}
