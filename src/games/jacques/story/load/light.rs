//! Dark scenes, and the things that light them.

use super::Loader;
use super::choices::Draft;
use super::fields::Field;
use crate::games::jacques::story::{Condition, Id, Page, Prose, Status, Thing};

pub const IN_THE_DARK: &str = "in the dark";
const USUAL_TEXT: &str = "It is too dark to see.";

impl Loader<'_> {
    pub fn lights(&self) -> Vec<Id<Thing>> {
        self.story.things.ids().filter(|&thing| self.story.things[thing].is_light).collect()
    }

    /// What a scene says in the dark. It is dark while any of that applies.
    fn dark_text(&mut self, scene: &Field) -> Prose {
        let dark = self.newer(scene, "dark");
        match dark.as_bool() {
            Some(true) => Prose::plain(USUAL_TEXT),
            Some(false) => Prose::default(),
            None => self.prose(&dark),
        }
    }

    pub fn read_darkness(&mut self, root: &Field) {
        let scenes = root
            .get("scene")
            .entries()
            .into_iter()
            .enumerate()
            .filter(|(_, scene)| scene.get("dark").is_present());
        let dark: Vec<_> = scenes
            .map(|(at, scene)| Condition::scene(Id::at(at)).and(self.dark_text(&scene).condition()))
            .collect();
        if dark.is_empty() {
            return;
        }
        let lights = self.lights();
        let shines = |light: Id<Thing>| {
            let is_on = self.story.things[light]
                .status(Status::On)
                .map(Condition::fact)
                .unwrap_or_default();
            is_on.and(self.presence(light, root))
        };
        let lit = Condition::any(lights.into_iter().map(shines));
        self.story.darkness = Condition::any(dark).and(!lit);
    }

    /// A dark scene's page, which shows only its `dark` text while there is no light.
    pub fn darkened(&mut self, mut page: Page, scene: &Field) -> Page {
        let (text, dark) = (self.dark_text(scene), &self.story.darkness);
        if !text.0.is_empty() {
            page.text = page.text.only_if(&!dark.clone());
            page.text.0.extend(text.only_if(dark).0);
            let conditions = page
                .pictures
                .iter_mut()
                .map(|picture| &mut picture.when)
                .chain(page.paint.0.iter_mut().map(|layer| &mut layer.when));
            conditions.for_each(|when| *when = std::mem::take(when).and(!dark.clone()));
        }
        page
    }

    /// The condition that a thing can be seen, or is in hand to be felt.
    pub fn lit_or_held(&mut self, thing: Id<Thing>) -> Condition {
        if self.story.darkness.tests().is_empty() || self.story.things[thing].is_light {
            return Condition::default();
        }
        Condition::any(
            self.held_fact(thing)
                .map(Condition::fact)
                .into_iter()
                .chain([!self.story.darkness.clone()]),
        )
    }

    pub fn lit_unless_meant_for_dark(&self, choice: &Field, draft: Draft) -> Draft {
        let asks = || {
            choice
                .get("if")
                .members()
                .iter()
                .filter_map(Field::line)
                .any(|member| member.contains(IN_THE_DARK))
        };
        match draft.needs_light && !asks() {
            true => Draft { exists: draft.exists.and(!self.story.darkness.clone()), ..draft },
            false => draft,
        }
    }
}
