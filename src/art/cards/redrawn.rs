//! Tells a student where their own drawing shows, as each size and form has a file of its own.

use super::deck::{Deck, Found};
use super::file::{Kind, kinds, name_of};
use crate::engine::cards::Face;
use crate::engine::grammar::list;

impl Deck {
    /// The drawing of this card, if it isn't the default deck's or a copy of that.
    fn redrawn(&self, face: Face, kind: Kind) -> Option<Found<'_>> {
        let default = Self::default();
        let ours = default.find_face(face, kind)?.drawing;
        self.find_face(face, kind).filter(|found| found.drawing != ours)
    }

    /// "Your Jack of Hearts is only in large-ascii.txt", if it is in any file.
    fn whereabouts(&self, face: Face) -> Option<String> {
        let found = kinds().filter_map(|kind| self.redrawn(face, kind)?.file.kind);
        let mut names: Vec<_> = found.map(name_of).collect();
        names.dedup();
        let files = (!names.is_empty()).then(|| list(names, "and"))?;
        Some(format!("Your {} is only in {files}", face.name()))
    }

    /// Why a card that has been redrawn looks as it always did, if it does here.
    pub fn why_unchanged(&self, face: Face, kind: Kind) -> Option<String> {
        let place = self.whereabouts(face).filter(|_| self.redrawn(face, kind).is_none())?;
        Some(format!("{place}. To see it here, draw it in {} too.", name_of(kind)))
    }

    /// A line for each card that is redrawn for only some sizes and forms.
    pub fn partly_redrawn(&self) -> impl Iterator<Item = String> {
        let is_partial = |&face: &Face| kinds().any(|kind| self.redrawn(face, kind).is_none());
        let places =
            Face::all().into_iter().filter(is_partial).filter_map(|it| self.whereabouts(it));
        places.map(|place| format!("{place}. Ours shows in any other size or form."))
    }
}
