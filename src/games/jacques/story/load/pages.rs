//! Stages, scenes, deaths and endings, and the links between them.

use super::choices::Draft;
use super::fields::{Field, Keys};
use super::things::Declared;
use super::{Loader, id};
use crate::games::jacques::language::{Class, ENGLISH, Name, is_english};
use crate::games::jacques::story::{
    Choice, Fault, Id, Leads, Page, Puzzle, Scene, Scope, Stage, Thing, closest,
};

const PAGE_KEYS: Keys = Keys { first: "title picture text", second: "paint" };
const STAGE_KEYS: Keys = Keys::always("scene hints");
const SCENE_KEYS: Keys =
    Keys { first: "hints exits things replies choice", second: "enter both-ways dark" };
const PUZZLE_KEYS: Keys = Keys::always("if unless near text");

/// Each kind of page, and the key that leads to one.
const KINDS: [(&str, &str); 4] =
    [("scene", "go"), ("stage", "stage"), ("death", "die"), ("ending", "end")];

impl<'a> Loader<'a> {
    pub fn declare_pages(&mut self, root: &Field<'a>) {
        for (kind, _) in KINDS {
            let pages = root.get(kind).entries().into_iter().enumerate();
            self.pages.extend(pages.map(|(index, page)| ((kind, page.key), index)));
        }
        if !self.pages.keys().any(|key| key.0 == "stage") {
            root.fault("the story has no stage", "add [stage.start], with a title and a scene");
        }
        let title = |scene: &Field| scene.get("title").line().unwrap_or_default();
        self.titles = root.get("scene").entries().iter().map(title).collect();
        for (from, scene) in root.get("scene").entries().iter().enumerate() {
            for exit in self.newer(scene, "both-ways").entries() {
                let to = self.link(
                    "scene",
                    &if exit.is_table() {
                        exit.get("go").required("\"a-scene\"")
                    } else {
                        exit.clone()
                    },
                );
                self.ways_back.entry(to).or_default().push((Id::at(from), exit));
            }
        }
    }

    pub fn read_pages(&mut self, root: &Field<'a>, declared: Declared) {
        for field in &root.get("stage").entries() {
            let page = self.page(field, title_or_id(field), &[PAGE_KEYS, STAGE_KEYS]);
            let scene = self.link("scene", &field.get("scene").required("\"its-first-scene\""));
            let hints = self.prose(&field.get("hints"));
            let stage = self.story.stages.add(Stage { page, scene, hints });
            self.story.ids.stages.insert(field.key.to_owned(), stage);
        }
        for (field, things) in root.get("scene").entries().iter().zip(declared.in_scenes) {
            let scene = self.scene(field, things);
            let scene = self.story.scenes.add(scene);
            self.story.ids.scenes.insert(field.key.to_owned(), scene);
        }
        for field in &root.get("death").entries() {
            let death = self.last_page(field, "death");
            self.story.deaths.add(death);
        }
        for field in &root.get("ending").entries() {
            let ending = self.last_page(field, "ending");
            self.story.endings.add(ending);
        }
    }

    fn page(&mut self, field: &Field, title: String, keys: &[Keys]) -> Page {
        self.allow(field, keys);
        Page {
            id: id(field),
            span: field.key_span.clone(),
            title,
            pictures: self.pictures(&field.get("picture")),
            paint: self.painting(&self.newer(field, "paint")),
            text: self.prose(&field.get("text")),
        }
    }

    fn last_page(&mut self, field: &Field, kind: &str) -> Page {
        let page = self.page(field, title_or_id(field), &[PAGE_KEYS]);
        if page.text.0.is_empty() {
            let problem = format!("the {kind} `{}` has no text", page.id);
            let warning = Fault::warning(&page.span, problem, "add text = \"What happens.\"");
            self.story.warnings.push(warning);
        }
        page
    }

    fn scene(&mut self, field: &Field, things: Vec<Id<Thing>>) -> Scene {
        let title = self.titles[self.story.scenes.len()].clone();
        let page = self.page(field, title, &[PAGE_KEYS, SCENE_KEYS]);
        let page = self.darkened(page, field);
        let of_things: Vec<_> = things.iter().flat_map(|&one| self.read_thing(one)).collect();
        let mut replies = self.replies(&field.get("replies"));
        let needs_light = self.newer(field, "dark").is_present();
        for reply in replies.iter_mut().filter(|_| needs_light) {
            reply.text = std::mem::take(&mut reply.text).only_if(&!self.story.darkness.clone());
        }
        let (exits, tables) = (
            [field.get("exits").entries(), self.newer(field, "both-ways").entries()].concat(),
            field.get("choice"),
        );
        for twice in
            tables.entries().iter().filter(|one| exits.iter().any(|exit| exit.key == one.key))
        {
            let problem = format!("`{}` is both an exit and a choice", twice.key);
            twice.at_key().fault(problem, "rename the choice, or take the exit out");
        }
        let mut all = self.choice_tables(&tables, &Draft { needs_light, ..Draft::default() });
        let mut exits: Vec<_> = exits.iter().flat_map(|exit| self.exit(exit)).collect();
        for (to, exit) in
            self.ways_back.remove(&Id::at(self.story.scenes.len())).unwrap_or_default()
        {
            exits.extend(self.way_back(&exit, to));
        }
        all.extend(exits.into_iter().map(|exit| Choice { is_exit: true, ..exit }));
        all.extend(of_things);
        let choices = self.add_choices(&page.id, all, field);
        Scene {
            name: Name::new(&page.title),
            page,
            hints: self.prose(&field.get("hints")),
            scope: Scope { things, replies, choices },
            enter: self.sequels(&self.newer(field, "enter")),
        }
    }

    fn exit(&mut self, field: &Field) -> Vec<Choice> {
        self.doubt_direction(field);
        let is_table = field.is_table() && self.is_second_format();
        let target = if is_table { field.get("go") } else { field.clone() };
        let scene: Option<Id<Scene>> = target.is_present().then(|| self.link("scene", &target));
        self.exit_by(&id(field), scene, field)
    }

    /// The other half of a `both-ways` exit, with the same conditions and text.
    fn way_back(&mut self, field: &Field, to: Id<Scene>) -> Vec<Choice> {
        let Some([_, opposite]) = ENGLISH.opposites.iter().find(|pair| pair[0] == field.key) else {
            field.at_key().fault(
                format!("`{}` has no opposite", field.key),
                "write it under `exits`, in both scenes",
            );
            return Vec::new();
        };
        let mut exits = self.exit_by(opposite, Some(to), field);
        exits.iter_mut().take(1).for_each(|exit| exit.does.leads = Leads::Scene(to));
        exits
    }

    fn exit_by(&mut self, direction: &str, scene: Option<Id<Scene>>, field: &Field) -> Vec<Choice> {
        let title = scene.and_then(|scene| self.titles.get(scene.index()));
        let go = format!("go {direction}");
        let mut draft = Draft { id: direction.to_owned(), ..Draft::default() };
        if let Some(title) = title.filter(|title| !title.is_empty()) {
            let place = title.strip_prefix("The ").map_or(title.clone(), |t| format!("the {t}"));
            draft.say.push(format!("{go} to {place}"));
            // Two exits may lead to one place.
            draft.implied.push(format!("go to {place}"));
        }
        draft.say.push(go);
        if field.is_table() && self.is_second_format() {
            return self.choices(field, &draft);
        }
        draft.does.leads = scene.map_or(Leads::Nowhere, Leads::Scene);
        self.choices(&field.without(field.key), &draft)
    }

    /// An exit can have any name, but one that is no word and nearly a direction is a slip.
    fn doubt_direction(&mut self, exit: &Field) {
        let directions = || ENGLISH.letters.values().map(String::as_str);
        let name = exit.key.to_lowercase();
        let is_word = is_english(&name)
            || ENGLISH.letters.contains_key(&name)
            || ENGLISH.same.contains_key(&name)
            || ENGLISH.classes.leading(&[&name]).any(|(class, _)| class == Class::Way);
        if let Some(likely) = (!is_word).then(|| closest(&name, directions())).flatten() {
            let problem = format!("the exit `{}` is no direction", exit.key);
            let fix = format!("did you mean `{likely}`?");
            self.story.warnings.push(Fault::warning(&exit.key_span, problem, fix));
        }
    }

    pub fn read_puzzles(&mut self, table: &Field) {
        for field in table.entries() {
            let hints = if field.is_table() {
                self.allow(&field, &[PUZZLE_KEYS]);
                let when = self.condition(&field);
                self.prose(&field.get("text").required("[\"a nudge\", \"the answer\"]"))
                    .only_if(&when)
            } else {
                self.prose(&field)
            };
            let near =
                field.get("near").members().iter().map(|one| self.link("scene", one)).collect();
            let names = field.key_parts().filter_map(Name::new).collect();
            self.story.puzzles.add(Puzzle { label: field.label(), names, near, hints });
        }
    }

    pub fn leads(&self, outcome: &Field) -> Leads {
        let ways = KINDS.map(|(_, key)| outcome.get(key));
        let mut given = ways.iter().filter(|way| way.is_present());
        let Some(way) = given.next() else { return Leads::Nowhere };
        for second in given {
            let problem = format!("a choice can't have both `{}` and `{}`", way.key, second.key);
            second.at_key().fault(problem, "keep one of them");
        }
        match way.key {
            "go" => Leads::Scene(self.link("scene", way)),
            "stage" => Leads::Stage(self.link("stage", way)),
            "die" => Leads::Death(self.link("death", way)),
            _ => Leads::Ending(self.link("ending", way)),
        }
    }

    pub fn scene_called(&self, name: &str) -> Option<Id<Scene>> {
        self.pages.get(&("scene", name)).copied().map(Id::at)
    }

    pub fn link<T>(&self, kind: &str, field: &Field) -> Id<T> {
        field.line().map_or(Id::at(0), |name| self.link_to(kind, &name, field))
    }

    pub fn link_to<T>(&self, kind: &str, name: &str, field: &Field) -> Id<T> {
        if let Some(&index) = self.pages.get(&(kind, name)) {
            return Id::at(index);
        }
        let problem = format!("broken link: there is no {kind} `{name}`");
        match KINDS.iter().find(|(other, _)| self.pages.contains_key(&(other, name))) {
            Some((other, key)) if KINDS.iter().any(|known| known.1 == field.key) => {
                field.fault(problem, format!("that is the {other}'s id: write {key} = \"{name}\""));
            }
            Some((other, key)) => {
                let fix = format!("that is the {other}'s id: give a choice {key} = \"{name}\"");
                field.fault(problem, fix);
            }
            None => {
                let known = self.pages.keys().filter(|key| key.0 == kind).map(|key| key.1);
                field.unknown(problem, name, known, format!("add [{kind}.{name}]"));
            }
        }
        Id::at(0)
    }
}

fn title_or_id(field: &Field) -> String {
    field.get("title").line().unwrap_or_else(|| field.key.to_owned())
}
