//! The `\a` control code: a sound effect spelt out in a string.

use super::Reader;
use crate::memory::Memory;
use crate::sound::{EFFECTS, NOTES, Note, Sequencer, Sfx};

/// The effects that may be overwritten when the string names none.
const SCRATCH: [u8; 4] = [63, 62, 61, 60];
const BEEP: Note = Note { pitch: 46, waveform: 0, volume: 5, effect: 0, is_custom: false };
const BEEP_SPEED: u8 = 16;
const TUNE_SPEED: u8 = 4;

/// Reads up to a space and plays what was read.
pub fn play(text: &mut Reader<'_>, memory: &mut Memory, sound: &mut Sequencer) {
    let mut digits = std::iter::from_fn(|| text.next_if(|byte| byte.is_ascii_digit())).take(2);
    let first = digits.next().map(|digit| digit - b'0');
    let named =
        first.map(|first| digits.fold(first, |tens, digit| tens * 10 + digit - b'0') % EFFECTS);
    let free = SCRATCH.into_iter().find(|&sfx| !sound.is_playing(sfx));
    let sfx = named.or(free).unwrap_or(SCRATCH[0]);
    if text.peek().is_some_and(|byte| byte != b' ' && byte != 0) {
        read_tune(text).write(memory, sfx);
    } else if named.is_none() {
        let mut beep = Tune { speed: BEEP_SPEED, ..Tune::default() };
        beep.notes[0] = BEEP;
        beep.write(memory, sfx);
    }
    text.next_if(|byte| byte == b' ');
    sound.play(memory, sfx, None, 0, None);
}

#[derive(Default)]
struct Tune {
    notes: [Note; NOTES],
    filters: u8,
    speed: u8,
    loop_points: [u8; 2],
}

impl Tune {
    fn write(&self, memory: &mut Memory, sfx: u8) {
        let start = Sfx::address(sfx);
        for (index, note) in self.notes.iter().enumerate() {
            memory.store(start + index * 2, note.to_bits().to_le_bytes());
        }
        let [loop_start, loop_end] = self.loop_points;
        memory.store(start + Sfx::SETTINGS, [self.filters, self.speed, loop_start, loop_end]);
    }
}

fn read_tune(text: &mut Reader<'_>) -> Tune {
    let mut tune = Tune { speed: TUNE_SPEED, ..Tune::default() };
    let mut note = Note { waveform: 5, volume: 5, ..Note::default() };
    let (mut length, mut octave) = (0, 3);
    while let Some(letter) = text.next_if(|byte| byte != b' ' && byte != 0) {
        match letter {
            b's' => tune.speed = text.parameter(),
            b'l' => tune.loop_points = [text.parameter(), text.parameter()],
            b'z' => tune.filters = text.parameter(),
            b'i' => note = note.played_on(text.parameter()),
            b'v' => note.volume = text.parameter() & 7,
            b'x' => note.effect = text.parameter() & 7,
            b'<' => note.volume = note.volume.saturating_sub(1),
            b'>' => note.volume = (note.volume + 1).min(7),
            b'.' => length += 1,
            b'a'..=b'g' => {
                let natural = [9, 11, 0, 2, 4, 5, 7][usize::from(letter - b'a')];
                let accidental = match text.next_if(|byte| matches!(byte, b'#' | b'-')) {
                    Some(b'#') => 1,
                    Some(_) => -1,
                    None => 0,
                };
                if let Some(digit) = text.next_if(|byte| byte.is_ascii_digit()) {
                    octave = i32::from(digit - b'0');
                }
                note.pitch = (octave * 12 + natural + accidental).clamp(0, 63) as u8;
                if let Some(slot) = tune.notes.get_mut(length) {
                    *slot = note;
                }
                length += 1;
            }
            _ => {}
        }
    }
    tune
}
