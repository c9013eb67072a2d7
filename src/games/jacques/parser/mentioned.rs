//! What "it" and "them" stand for.

use super::deed::Deed;
use super::situation::Situation;
use crate::games::jacques::language::{Class, Noun, Object, Role, Sentence};

#[derive(Clone, Default)]
pub struct Mentioned {
    pub it: Option<Noun>,
    /// The last list, unless something else has been named since.
    pub them: Vec<Noun>,
}

fn is_named(noun: &Noun) -> bool {
    noun.words.len() > 1
        || !noun.words.iter().any(|word| word.is_any(&[Class::Pronoun, Class::All]))
}

impl Mentioned {
    pub fn note(&mut self, deed: &Deed, here: &Situation) {
        let nouns = deed.arguments().filter(|noun| noun.is_noun() || noun.role() == Role::Topic);
        let nouns = nouns.filter(|&noun| !deed.qualifies(noun, here));
        let subject = nouns.min_by_key(|noun| !noun.referent.is_present(here));
        if let Some(noun) =
            subject.map(|subject| &subject.object.noun).filter(|noun| is_named(noun))
        {
            if self.them.iter().all(|one| one.to_string() != noun.to_string()) {
                self.them.clear();
            }
            self.it = Some(noun.clone());
        }
    }

    pub fn note_list(&mut self, sentence: &Sentence) {
        let role =
            sentence.objects.iter().find(|object| object.is_listed).map(|object| object.role);
        let listed = sentence.objects.iter().filter(|object| Some(object.role) == role);
        self.them = listed.map(|object| object.noun.clone()).filter(is_named).collect();
    }

    /// Writes out "them", if it stands for a list.
    pub fn spell_out(&self, sentence: &mut Sentence) {
        let is_plural =
            |object: &Object| matches!(object.noun.word(), "them" | "those" | "these" | "both");
        let Some(at) = sentence.objects.iter().position(is_plural).filter(|_| self.them.len() > 1)
        else {
            return;
        };
        let pronoun = sentence.objects[at].clone();
        let one = |(n, noun): (usize, &Noun)| Object {
            noun: noun.clone(),
            is_listed: n > 0,
            ..pronoun.clone()
        };
        sentence.objects.splice(at..=at, self.them.iter().enumerate().map(one));
        // "Them all", "them both".
        sentence.objects.retain(|object| !is_plural(object) && object.noun.word() != "all");
    }
}
