//! A solved table, in memory or in a file whose blocks are read and checked as they are needed.
//!
//! The file is a line of text that names the format and the variant, then blocks of little-endian
//! 16-bit chances. Each block ends with a CRC-32 of the line, its own number and its chances.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::layout::Layout;
use super::{Packed, unpack};
use crate::engine::{Cancelled, Progress};
use crate::games::ur::position::{Juncture, Position, Variant};

/// The chances in a block: few enough that a look-up in a cold table is quick.
const BLOCK: usize = 8192;
const CHECKSUM: usize = size_of::<u32>();

pub struct Solution {
    variant: Variant,
    layout: Layout,
    source: Source,
    damaged: AtomicBool,
}

enum Source {
    Memory(Vec<Packed>),
    File(File, Vec<OnceLock<Option<Box<[Packed]>>>>),
}

impl Solution {
    pub fn solve(variant: Variant, progress: &Progress) -> Result<Self, Cancelled> {
        let layout = Layout::new(variant);
        let source = Source::Memory(super::solve(variant, &layout, progress)?);
        Ok(Self { variant, layout, source, damaged: AtomicBool::new(false) })
    }

    /// Reads only the first line. None if the file is missing, cut short or another table.
    pub fn open(variant: Variant, path: &Path) -> Option<Self> {
        path.metadata().ok().filter(fs::Metadata::is_file)?;
        let (file, layout) = (File::open(path).ok()?, Layout::new(variant));
        let mut line = vec![0; heading(variant).len()];
        file.read_exact_at(&mut line, 0).ok()?;
        let length = file.metadata().ok()?.len();
        let blocks = (0..layout.positions().div_ceil(BLOCK)).map(|_| OnceLock::new()).collect();
        let source = Source::File(file, blocks);
        let table = Self { variant, layout, source, damaged: AtomicBool::new(false) };
        (line == heading(variant).as_bytes() && length == table.bytes()).then_some(table)
    }

    /// Writes a table that has just been solved, and moves it into place once it is whole.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let Source::Memory(chances) = &self.source else { return Ok(()) };
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // One fixed name, so that an interrupted write leaves no litter beyond the next one. Two
        // arcades may share it, as they write the same bytes and neither truncates.
        let draft = path.with_extension("part");
        let saved = self.write(chances, &draft).and_then(|()| match fs::rename(&draft, path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_file() => Ok(()),
            renamed => renamed,
        });
        saved.inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn write(&self, chances: &[Packed], path: &Path) -> io::Result<()> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.set_len(self.bytes())?;
        let mut file = BufWriter::with_capacity(1 << 20, file);
        file.write_all(heading(self.variant).as_bytes())?;
        for (number, block) in chances.chunks(BLOCK).enumerate() {
            let bytes: Vec<u8> = block.iter().flat_map(|chance| chance.to_le_bytes()).collect();
            file.write_all(&bytes)?;
            file.write_all(&self.checksum(number, &bytes))?;
        }
        file.flush()
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn positions(&self) -> usize {
        self.layout.positions()
    }

    /// The size of its file.
    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.variant, self.positions())
    }

    pub fn bytes_for(variant: Variant, positions: usize) -> u64 {
        let checksums = positions.div_ceil(BLOCK) * CHECKSUM;
        (heading(variant).len() + positions * size_of::<Packed>() + checksums) as u64
    }

    /// Whether a block has failed its check. If so, no answer from this table can be trusted.
    pub fn is_damaged(&self) -> bool {
        self.damaged.load(Ordering::Relaxed)
    }

    /// Checks every block, and keeps none.
    pub fn check(&self) {
        if let Source::File(file, blocks) = &self.source {
            (0..blocks.len()).into_par_iter().for_each(|number| drop(self.read(file, number)));
        }
    }

    /// The mover's chance of winning, if both sides play perfectly from here.
    pub fn chance(&self, juncture: Juncture) -> f32 {
        match juncture {
            Juncture::Throw(position) => self.look_up(position),
            Juncture::TurnOver(position) => 1.0 - self.look_up(position.swapped()),
            Juncture::Rethrow(..) => {
                juncture.expected(self.variant.rules, |next| self.chance(next))
            }
        }
    }

    fn look_up(&self, position: Position) -> f32 {
        let Some(index) = self.layout.index(position) else {
            return f32::from(u8::from(position.mover.has_won()));
        };
        match &self.source {
            Source::Memory(chances) => unpack(chances[index]),
            Source::File(file, blocks) => {
                let block = blocks[index / BLOCK].get_or_init(|| {
                    let bytes = self.read(file, index / BLOCK)?;
                    Some(bytes.as_chunks().0.iter().copied().map(Packed::from_le_bytes).collect())
                });
                block.as_ref().map_or(0.0, |block| unpack(block[index % BLOCK]))
            }
        }
    }

    fn read(&self, file: &File, number: usize) -> Option<Vec<u8>> {
        let length = BLOCK.min(self.positions() - number * BLOCK) * size_of::<Packed>();
        let offset =
            heading(self.variant).len() + number * (BLOCK * size_of::<Packed>() + CHECKSUM);
        let mut bytes = vec![0; length + CHECKSUM];
        let sound = file.read_exact_at(&mut bytes, offset as u64).is_ok()
            && bytes[length..] == self.checksum(number, &bytes[..length]);
        self.damaged.fetch_or(!sound, Ordering::Relaxed);
        bytes.truncate(length);
        sound.then_some(bytes)
    }

    fn checksum(&self, number: usize, bytes: &[u8]) -> [u8; CHECKSUM] {
        let mut sum = crc32fast::Hasher::new();
        sum.update(heading(self.variant).as_bytes());
        sum.update(&(number as u64).to_le_bytes());
        sum.update(bytes);
        sum.finalize().to_le_bytes()
    }
}

/// The format's number must rise with any change to the layout or the rules.
fn heading(variant: Variant) -> String {
    format!("Jack's Arcade, Ur table 1: {} {}\n", variant.rules.name, variant.pieces())
}
