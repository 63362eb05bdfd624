//! One sound effect being played: its place, its note effects and its custom instrument.

use super::{NOTES, Note, Ramp, Sfx, Tone, Wave};
use crate::memory::Memory;

const SLIDE: u8 = 1;
const VIBRATO: u8 = 2;
const DROP: u8 = 3;
const FADE_IN: u8 = 4;
const FADE_OUT: u8 = 5;
const FAST_ARPEGGIO: u8 = 6;
const SLOW_ARPEGGIO: u8 = 7;

/// The pitch at which a custom instrument sounds as written, and from which a first note slides.
const HOME_PITCH: u8 = 24;
const SEMITONE: f64 = 1.059_463_094_359_295_3;
/// Ticks in one cycle of vibrato, about 7.5 Hz.
const VIBRATO_PERIOD: u32 = 16;

/// Equal temperament, with pitch 33 at 440 Hz.
const FREQUENCIES: [f32; 64] = {
    let mut table = [0.0; 64];
    let (mut pitch, mut hertz) = (0, 55.0 * SEMITONE * SEMITONE * SEMITONE);
    while pitch < table.len() {
        table[pitch] = hertz as f32;
        (pitch, hertz) = (pitch + 1, hertz * SEMITONE);
    }
    table
};

/// The pitch that is nearest to `hertz`.
pub(super) fn pitch_of(hertz: f32) -> u32 {
    const QUARTER_TONE: f32 = 1.0293;
    FREQUENCIES[..63].partition_point(|&below| below * QUARTER_TONE < hertz) as u32
}

fn frequency(pitch: u8) -> f32 {
    FREQUENCIES[usize::from(pitch)]
}

/// Whether a custom instrument carries on into `note`, and does not start again. PICO-8's manual
/// has the rules for pitch and for drop; those for slide and fade in are heard in its exports.
fn keeps_instrument(previous: Note, note: Note) -> bool {
    previous.volume > 0
        && match note.effect {
            SLIDE => true,
            FADE_IN => false,
            DROP => previous.pitch != note.pitch,
            _ => previous.pitch == note.pitch,
        }
}

/// A place in a sound effect.
#[derive(Clone, Copy)]
struct Cursor {
    sfx: u8,
    note: usize,
    /// Ticks into the note.
    tick: u32,
    /// Ticks since the start.
    age: u32,
    previous: Option<Note>,
    may_loop: bool,
}

impl Cursor {
    fn new(sfx: u8, note: usize) -> Cursor {
        Cursor { sfx, note, tick: 0, age: 0, previous: None, may_loop: true }
    }

    /// Moves on a tick, and tells whether that began a note.
    fn advance(&mut self, sfx: Sfx<'_>) -> bool {
        self.age = self.age.wrapping_add(1);
        self.tick += 1;
        if self.tick < sfx.speed() {
            return false;
        }
        self.previous = Some(sfx.note(self.note));
        self.tick = 0;
        self.note = match sfx.looped() {
            Some((start, end)) if self.may_loop && self.note + 1 >= end => start,
            _ => self.note.saturating_add(1),
        };
        true
    }

    fn tone(&self, sfx: Sfx<'_>, note: Note) -> Tone {
        let speed = sfx.speed();
        let progress = Ramp(self.tick as f32, (self.tick + 1) as f32);
        let progress = progress.map(|ticks| (ticks / speed as f32).min(1.0));
        let (hertz, level) = (frequency(note.pitch), f32::from(note.volume) / 7.0);
        let mut tone = Tone {
            wave: Wave::BUILT_IN[usize::from(note.waveform)],
            frequency: Ramp::steady(hertz),
            volume: Ramp::steady(level),
            filters: sfx.filters(),
        };
        match note.effect {
            SLIDE => {
                let from = self.previous.unwrap_or(Note { pitch: HOME_PITCH, ..note });
                tone.frequency = progress.map(|u| Ramp(frequency(from.pitch), hertz).at(u));
                if from.volume > 0 {
                    tone.volume = progress.map(|u| Ramp(f32::from(from.volume) / 7.0, level).at(u));
                }
            }
            VIBRATO => {
                let step = (self.age % VIBRATO_PERIOD) as f32;
                tone.frequency = Ramp(step, step + 1.0).map(|step| {
                    let semitones = (step / VIBRATO_PERIOD as f32 - 0.5).abs() - 0.25;
                    hertz * (1.0 + (SEMITONE - 1.0) as f32 * semitones)
                });
            }
            DROP => tone.frequency = progress.map(|u| hertz * (1.0 - u)),
            FADE_IN => tone.volume = progress.map(|u| level * u),
            FADE_OUT => tone.volume = Ramp::steady(level * (1.0 - progress.0)),
            FAST_ARPEGGIO | SLOW_ARPEGGIO => {
                let ticks =
                    if note.effect == FAST_ARPEGGIO { 4 } else { 8 } >> u8::from(speed <= 8);
                let member = self.note & !3 | (self.age / ticks % 4) as usize;
                tone.frequency = Ramp::steady(frequency(sfx.note(member).pitch));
            }
            _ => {}
        }
        tone
    }
}

#[derive(Clone, Copy)]
pub struct Track {
    cursor: Cursor,
    instrument: Option<Cursor>,
    notes_left: Option<u32>,
}

impl Track {
    pub fn new(sfx: u8, first_note: usize, notes: Option<u32>) -> Track {
        Track { cursor: Cursor::new(sfx, first_note), instrument: None, notes_left: notes }
    }

    pub fn sfx(&self) -> u8 {
        self.cursor.sfx
    }

    pub fn note(&self) -> usize {
        self.cursor.note
    }

    pub fn stop_looping(&mut self) {
        self.cursor.may_loop = false;
    }

    fn loops(&self, sfx: Sfx<'_>) -> bool {
        self.cursor.may_loop && sfx.looped().is_some()
    }

    /// Whether it has passed its last note.
    pub fn is_over(&self, memory: &Memory) -> bool {
        let loops = self.loops(Sfx::new(memory, self.sfx()));
        self.notes_left == Some(0) || !loops && self.note() >= NOTES
    }

    /// Whether only silence is left. An effect that is not music then frees its channel.
    pub fn is_spent(&self, memory: &Memory) -> bool {
        let sfx = Sfx::new(memory, self.sfx());
        self.notes_left == Some(0)
            || self.cursor.tick == 0 && !self.loops(sfx) && sfx.is_silent_from(self.note())
    }

    pub fn advance(&mut self, memory: &Memory) {
        if let Some(instrument) = &mut self.instrument {
            instrument.advance(Sfx::new(memory, instrument.sfx));
        }
        let sfx = Sfx::new(memory, self.sfx());
        if !self.cursor.advance(sfx) {
            return;
        }
        self.notes_left = self.notes_left.map(|notes| notes.saturating_sub(1));
        let note = sfx.note(self.note());
        let holds = self.cursor.previous.is_some_and(|previous| keeps_instrument(previous, note));
        self.instrument = self.instrument.filter(|instrument| {
            let has_ended = instrument.note >= NOTES;
            holds && note.is_custom && instrument.sfx == note.waveform && !has_ended
        });
    }

    pub(super) fn tone(&mut self, memory: &Memory) -> Tone {
        let sfx = Sfx::new(memory, self.sfx());
        let note = sfx.note(self.note());
        if note.volume == 0 {
            return Tone { filters: sfx.filters(), ..Tone::default() };
        }
        if !note.is_custom {
            return self.cursor.tone(sfx, note);
        }
        let source = Sfx::new(memory, note.waveform);
        if let Some((samples, is_bass)) = source.drawn_wave() {
            let tone = self.cursor.tone(sfx, note);
            return Tone {
                wave: Wave::Drawn(samples),
                frequency: tone.frequency.map(|hertz| if is_bass { hertz / 2.0 } else { hertz }),
                filters: tone.filters.with(source.filters()),
                ..tone
            };
        }
        let effect = if note.effect == DROP { 0 } else { note.effect };
        let outer = self.cursor.tone(sfx, Note { effect, ..note });
        let instrument = self.instrument.get_or_insert(Cursor::new(note.waveform, 0));
        let inner = instrument.tone(source, source.note(instrument.note));
        Tone {
            wave: inner.wave,
            frequency: inner.frequency.times(outer.frequency).map(|f| f / frequency(HOME_PITCH)),
            volume: inner.volume.times(outer.volume),
            filters: inner.filters.with(outer.filters),
        }
    }
}
