//! Short cues, synthesised from a few notes.

mod speaker;

use std::f32::consts::TAU;

pub use speaker::Speaker;

const SAMPLES_A_SECOND: u32 = 22_050;

/// The sound of a note, apart from its pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Soft,
    Bright,
    /// Hiss, which is duller the lower its pitch.
    Noise,
}

/// One sound, whose pitch may glide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    voice: Voice,
    hertz: (u16, u16),
    millis: u16,
}

impl Note {
    pub const fn new(voice: Voice, hertz: u16, millis: u16) -> Self {
        Self::glide(voice, hertz, hertz, millis)
    }

    pub const fn glide(voice: Voice, from: u16, to: u16, millis: u16) -> Self {
        Self { voice, hertz: (from, to), millis }
    }

    pub const fn rest(millis: u16) -> Self {
        Self::new(Voice::Soft, 0, millis)
    }

    fn samples(self) -> impl Iterator<Item = i16> {
        let count = SAMPLES_A_SECOND * u32::from(self.millis) / 1000;
        let (from, to) = (f32::from(self.hertz.0), f32::from(self.hertz.1));
        let mut cycles = 0.0;
        (0..count).map(move |sample| {
            let through = sample as f32 / count as f32;
            cycles += (from + (to - from) * through) / SAMPLES_A_SECOND as f32;
            // A quick rise and a steady fall keep the ends of a note from clicking.
            let loudness = (sample as f32 / 60.0).min(1.0) * (1.0 - through);
            (self.voice.wave(cycles) * loudness * 9000.0) as i16
        })
    }
}

impl Voice {
    fn wave(self, cycles: f32) -> f32 {
        match self {
            Self::Soft => (cycles * TAU).sin(),
            Self::Bright => ((cycles * TAU).sin() * 4.0).tanh() * 0.6,
            Self::Noise => {
                let scrambled = (cycles as u32).wrapping_mul(0x9e37_79b9).wrapping_pow(3);
                f32::from((scrambled >> 16) as i16) / 32768.0
            }
        }
    }
}

/// A few notes that mark something happening.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue(pub &'static [Note]);

impl Cue {
    pub const COIN: Self =
        Self(&[Note::new(Voice::Bright, 1175, 60), Note::new(Voice::Bright, 1760, 200)]);
    pub const TAP: Self = Self(&[Note::glide(Voice::Soft, 520, 380, 50)]);
    pub const THUD: Self = Self(&[Note::glide(Voice::Noise, 3000, 400, 130)]);
    pub const GOOD: Self =
        Self(&[Note::new(Voice::Soft, 659, 80), Note::new(Voice::Soft, 880, 160)]);
    pub const BAD: Self = Self(&[Note::glide(Voice::Bright, 220, 140, 220)]);
    pub const WIN: Self = Self(&[
        Note::new(Voice::Bright, 523, 110),
        Note::new(Voice::Bright, 659, 110),
        Note::new(Voice::Bright, 784, 110),
        Note::new(Voice::Bright, 1047, 380),
    ]);
    pub const LOSS: Self = Self(&[
        Note::new(Voice::Soft, 392, 180),
        Note::new(Voice::Soft, 330, 180),
        Note::new(Voice::Soft, 262, 400),
    ]);
}

/// Cues one after another as a WAV file: one channel of 16 bits.
fn wav(cues: &[Cue]) -> Vec<u8> {
    let notes = cues.iter().flat_map(|cue| cue.0);
    let data: Vec<u8> = notes.flat_map(|note| note.samples()).flat_map(i16::to_le_bytes).collect();
    let length = data.len() as u32;
    let parts: [&[u8]; 10] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        b"\x01\0\x01\0",
        &SAMPLES_A_SECOND.to_le_bytes(),
        &(2 * SAMPLES_A_SECOND).to_le_bytes(),
        b"\x02\0\x10\0",
        b"data",
        &length.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_its_pitch_and_length() {
        const A: Cue = Cue(&[Note::new(Voice::Soft, 440, 1000)]);
        let samples: Vec<_> = A.0[0].samples().collect();
        let rises = samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
        assert!((438..=440).contains(&rises), "{rises}");
        assert_eq!(wav(&[A]).len(), 44 + 2 * 22_050);
    }
}
