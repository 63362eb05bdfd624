use typein_machine::{Machine, Pad, SAMPLE_RATE};
use typein_pico8::Synth;

use crate::{Run, values};

/// Output samples in a tick.
const TICK: usize = 366;

/// `effect(n,speed,notes...)` writes a sound effect, and `note` makes one of its notes.
const TOOLS: &str = "function note(pitch,wave,volume,effect) return pitch|(wave or 0)<<6|(volume or 7)<<9|(effect or 0)<<12 end
    function effect(n,speed,...) poke2(0x3200+n*68,...) poke(0x3241+n*68,speed) end
    function loop(n,from,to) poke(0x3242+n*68,from,to) end
    function pattern(n,...) poke(0x3100+n*4,...) end\n";

fn listen(run: &mut Run, frames: u32) -> Vec<i16> {
    let (mut synth, mut samples) = (Synth::default(), Vec::new());
    for _ in 0..frames {
        run.frames(1).machine.synthesise(&mut synth, &mut samples);
    }
    assert_eq!(samples.len(), frames as usize * 735);
    samples
}

fn sound_of(code: &str, frames: u32) -> Vec<i16> {
    listen(&mut Run::new(&format!("{TOOLS}{code}")), frames)
}

/// The frequency, from the spacing of the rises through the middle of the wave's range.
fn hertz(samples: &[i16]) -> f64 {
    let (low, high) = (*samples.iter().min().unwrap(), *samples.iter().max().unwrap());
    let level = high - (high - low) / 5;
    let (mut rises, mut is_armed) = (Vec::new(), false);
    for (index, &sample) in samples.iter().enumerate() {
        if is_armed && sample > level {
            rises.push(index);
        }
        is_armed = sample < low / 2 + high / 2 || is_armed && sample <= level;
    }
    (rises.len() - 1) as f64 * f64::from(SAMPLE_RATE) / (rises[rises.len() - 1] - rises[0]) as f64
}

/// The nearest PICO-8 pitch.
fn pitch(samples: &[i16]) -> i32 {
    (33.0 + 12.0 * (hertz(samples) / 440.0).log2()).round() as i32
}

/// The pitch of each stretch of this many ticks, or -1 for silence.
fn pitches(samples: &[i16], ticks: usize) -> Vec<i32> {
    let of_note =
        |note: &[i16]| if peak(&note[TICK + 9..]) == 0 { -1 } else { pitch(&note[TICK + 9..]) };
    samples.chunks_exact(ticks * TICK).map(of_note).collect()
}

fn peak(samples: &[i16]) -> i32 {
    samples.iter().map(|&sample| i32::from(sample).abs()).max().unwrap()
}

/// How many ticks pass before the sound is over. Its last one fades out.
fn ticks_heard(samples: &[i16]) -> usize {
    samples.iter().rposition(|&sample| sample != 0).unwrap().saturating_sub(4) / TICK
}

#[test]
fn every_wave_is_in_tune() {
    for wave in 0..6 {
        for (pitch, expected) in [(9, 110.0), (33, 440.0), (48, 1046.5)] {
            let heard =
                hertz(&sound_of(&format!("effect(0,255,note({pitch},{wave})) sfx(0)"), 60)[TICK..]);
            assert!(
                (heard / expected - 1.0).abs() < 0.001,
                "wave {wave}, pitch {pitch}: {heard} Hz"
            );
        }
    }
}

#[test]
fn the_waves_all_differ_and_volume_scales_them() {
    let sounds: Vec<_> =
        (0..8).map(|wave| sound_of(&format!("effect(0,99,note(30,{wave})) sfx(0)"), 9)).collect();
    for (wave, sound) in sounds.iter().enumerate() {
        assert!(peak(sound) > 3000 && !sounds[..wave].contains(sound), "wave {wave}");
    }
    let quiet = sound_of("effect(0,99,note(30,3,2)) sfx(0)", 9);
    assert!((peak(&quiet) * 7 - peak(&sounds[3]) * 2).abs() < 10);
}

#[test]
fn a_note_lasts_its_speed_in_ticks() {
    let tune = "effect(0,10,note(24),note(31),0,note(36))";
    assert_eq!(pitches(&sound_of(&format!("{tune} sfx(0)"), 25), 10), [24, 31, -1, 36, -1]);
    assert_eq!(ticks_heard(&sound_of(&format!("{tune} sfx(0)"), 60)), 40);
    assert_eq!(pitches(&sound_of(&format!("{tune} sfx(0,-1,1,1)"), 20), 10), [31, -1, -1, -1]);
    assert_eq!(ticks_heard(&sound_of(&format!("{tune} loop(0,2,0) sfx(0)"), 60)), 20);
}

#[test]
fn a_loop_goes_round_until_it_is_released() {
    let code = "effect(0,8,note(20),note(30),note(40),note(50)) loop(0,1,3) sfx(0,2)
        for i=1,9 do flip() end sfx(-2,2)";
    assert_eq!(pitches(&sound_of(code, 28), 8), [20, 30, 40, 30, 40, 50, -1]);
}

#[test]
fn effects_bend_pitch_and_volume() {
    let note = |effect: u8| {
        let code =
            format!("effect(0,60,note(24,0,7),note(36,0,7,{effect}),note(40),note(43)) sfx(0)");
        sound_of(&code, 60)[60 * TICK..120 * TICK].to_vec()
    };
    let thirds = |samples: Vec<i16>, measure: fn(&[i16]) -> i32| {
        [2, 28, 48].map(|tick| measure(&samples[tick * TICK..(tick + 4) * TICK]))
    };
    assert_eq!(thirds(note(1), pitch), [25, 31, 34]);
    assert_eq!(thirds(note(3), pitch), [35, 24, 5]);
    assert_eq!(thirds(note(4), |samples| (peak(samples) + 410) / 819), [1, 5, 9]);
    assert_eq!(thirds(note(5), |samples| (peak(samples) + 410) / 819), [10, 5, 2]);
    assert_eq!(pitches(&note(6), 4)[..5], [43, 24, 36, 40, 43]);
    assert_eq!(pitches(&note(7)[4 * TICK..], 8)[..5], [24, 36, 40, 43, 24]);
    let wobble: Vec<f64> =
        note(2).chunks_exact(4 * TICK).skip(1).map(|part| hertz(part) / 523.25).collect();
    assert!(wobble.iter().all(|ratio| (0.98..1.02).contains(ratio)), "{wobble:?}");
    assert!(wobble.iter().any(|&ratio| ratio > 1.004) && wobble.iter().any(|&ratio| ratio < 0.996));
}

const SONG: &str = "for n=0,3 do effect(n,12,note(20+n*5)) loop(n,1,0) pattern(n,n,64,64,64) end\n";

#[test]
fn patterns_follow_their_flags() {
    let order = |flags: &str| pitches(&sound_of(&format!("{SONG}{flags} music(0)"), 42), 12);
    assert_eq!(order(""), [20, 25, 30, 35, -1, -1, -1]);
    assert_eq!(order("pattern(1,129) pattern(2,2,192)"), [20, 25, 30, 25, 30, 25, 30]);
    assert_eq!(order("pattern(1,1,192)"), [20, 25, 20, 25, 20, 25, 20]);
    assert_eq!(order("pattern(1,1,64,192)"), [20, 25, -1, -1, -1, -1, -1]);
}

#[test]
fn a_pattern_lasts_as_long_as_its_first_effect_that_does_not_loop() {
    let ticks = |setup: &str| {
        let code = format!(
            "effect(1,2) effect(2,3) effect(3,1) pattern(0,1,2,3,64) {setup} music(0) function _draw() end"
        );
        let code = format!(
            "{TOOLS}{code} function _update60() if(not stat(57))printh(n*2\\32) stop()\nn+=1 end n=0"
        );
        Run::finished(&code).lines.concat()
    };
    assert_eq!(ticks(""), "2");
    assert_eq!(ticks("loop(1,0,4)"), "3");
    assert_eq!(ticks("for n=1,3 do loop(n,0,4) end"), "3");
}

#[test]
fn an_effect_borrows_a_channel_and_the_music_goes_on_beneath() {
    let code = format!("{SONG} effect(9,24,note(50)) music(0) sfx(9,0)");
    assert_eq!(pitches(&sound_of(&code, 24), 12), [50, 50, 30, 35]);
}

#[test]
fn channels_are_chosen_around_music_and_reported() {
    let song = format!("{TOOLS}{SONG} for n=8,12 do effect(n,40+n,note(9),note(9)) end");
    let channels = "stat(46),stat(47),stat(48),stat(49)";
    assert_eq!(values(&format!("{song} music(1,0,2) sfx(8) sfx(9) sfx(9)"), channels), "1 -1 8 9");
    assert_eq!(
        values(&format!("{song} for n=8,12 do sfx(n) end sfx(10,-2) sfx(-1,3)"), channels),
        "12 9 -1 -1"
    );
    let later = format!("{song} music(1) sfx(8,3) for i=1,7 do flip() end");
    assert_eq!(
        values(&later, "stat(53),stat(54),stat(55),stat(56),stat(57),stat(24)"),
        "0 3 2 5 true 3"
    );
}

#[test]
fn music_fades_in_and_out() {
    let song = "effect(0,255,note(40),note(40)) pattern(0,0,64,64,64)";
    let levels = |code: &str| -> Vec<i32> {
        sound_of(&format!("{song} {code}"), 90)
            .chunks(735 * 15)
            .map(|part| (peak(part) + 1024) / 2048)
            .collect()
    };
    assert_eq!(levels("music(0,1000)"), [1, 2, 3, 4, 4, 4]);
    assert_eq!(levels("music(0) music(-1,1000)"), [4, 3, 2, 1, 0, 0]);
}

#[test]
fn a_custom_instrument_is_transposed_and_restarts_with_a_new_pitch() {
    let code = "effect(1,8,note(24),note(36),note(31)) c=0x8000
        effect(8,8,c|note(26,1),c|note(26,1),c|note(28,1),c|note(28,1,7,3),c|note(28,1)) sfx(8)";
    assert_eq!(pitches(&sound_of(code, 20), 8), [26, 38, 28, 28, 40]);
}

#[test]
fn a_slide_keeps_a_custom_instrument_going_and_a_fade_in_restarts_it() {
    let third_note = |pitch: u8, effect: u8| {
        let code = format!(
            "effect(1,8,note(24),note(29),note(36)) c=0x8000
             effect(8,8,c|note(26,1),c|note({pitch},1,7,{effect}),c|note({pitch},1)) sfx(8)"
        );
        pitches(&sound_of(&code, 13), 8)[2]
    };
    assert_eq!([third_note(28, 0), third_note(28, 1)], [28 + 5, 28 + 12]);
    assert_eq!([third_note(26, 0), third_note(26, 4)], [26 + 12, 26 + 5]);
}

#[test]
fn a_drawn_instrument_repeats_its_samples() {
    let code = "for i=0,63 do poke(0x3200+i,sin(i/32)*100) end poke(0x3241,0,128) effect(8,99,0x8000|note(21)) sfx(8)";
    assert_eq!(pitch(&sound_of(code, 20)[TICK..]), 33);
}

#[test]
fn filters_and_hardware_registers_alter_the_sound() {
    let with =
        |setup: &str| sound_of(&format!("effect(0,4,note(45,3),note(20,6)) {setup} sfx(0,0)"), 20);
    let mut sounds = vec![with("")];
    for filters in [2, 4, 8, 16, 24, 48, 72, 144] {
        let sound = with(&format!("poke(0x3240,{filters})"));
        assert!(!sounds.contains(&sound), "filters {filters}");
        sounds.push(sound);
    }
    assert_eq!(with("poke(0x5f43,1)")[..8 * TICK], with("poke(0x3240,144)")[..8 * TICK]);
    assert_ne!(with("poke(0x5f42,1) effect(0,4,note(45,0))"), with("effect(0,4,note(45,0))"));
    assert!(ticks_heard(&with("poke(0x5f41,1)")) > ticks_heard(&sounds[0]) + 8);
    let slow = with("poke(0x5f40,1)");
    assert_eq!((pitch(&slow[TICK..7 * TICK]), ticks_heard(&slow)), (33, 16));
}

#[test]
fn a_string_can_spell_a_tune() {
    assert_eq!(pitches(&sound_of(r"print'\as8i0c2e-.g#3'", 20), 8), [24, 27, -1, 44, -1]);
    assert_eq!(pitches(&sound_of(r"effect(12,8,note(40)) print'\a12'", 8), 8), [40, -1]);
    assert!(peak(&sound_of(r"print'\a'", 4)) > 0);
    crate::assert_same_picture(r"print'a\aceg b'", "print'ab'");
}

#[test]
fn the_pcm_channel_plays_at_an_eighth_of_the_output_rate() {
    let code = "for i=0,999 do poke(0x8000+i,i%10<5 and 64 or 192) end serial(0x808,0x8000,1000)";
    let samples = sound_of(code, 15);
    assert!((hertz(&samples[..7900]) - 551.25).abs() < 0.5);
    assert_eq!(peak(&samples[8100..]), 0);
    assert_eq!(values(&format!("flip() {code} flip()"), "(1000-stat(108))\\10"), "18");
}

#[test]
fn the_pause_menu_and_errors_silence_the_sound() {
    let tone = format!("{TOOLS} effect(0,255,note(30)) sfx(0)");
    let mut run = Run::new(&format!("{tone} function _draw() end"));
    assert_eq!(peak(&listen(run.frames(2).tap(Pad::MENU), 4)), 0);
    assert!(peak(&listen(run.tap(Pad::X), 4)) > 0);
    assert_eq!(peak(&listen(&mut Run::new(&format!("{tone} x()")), 4)), 0);
}

/// The first native samples of an effect of like notes.
fn burst(notes: &str, speed: u8, filters: u8, length: usize) -> Vec<f64> {
    let code = format!(
        "n={notes} effect(0,{speed},n,n,n,n) poke(0x3240,{filters}) sfx(0) function _draw() end"
    );
    let samples = sound_of(&code, 30).into_iter().skip(1).step_by(2);
    samples.take(length).map(f64::from).collect()
}

fn level(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

/// The ranges are around what sound exported from PICO-8 gives.
#[test]
fn levels_are_close_to_pico8s() {
    let detune = [16, 0].map(|filters| level(&burst("note(27,3,4)", 16, filters, 5000)));
    let fade = ["note(24,0,5,5)", "note(24,0,5)"].map(|note| level(&burst(note, 9, 0, 1647)));
    let square = burst("note(33,3,4)", 16, 0, 2000);
    let rumble = burst("note(12,6,5)", 16, 2, 8000);
    let steps: Vec<f64> = rumble.windows(2).map(|pair| pair[1] - pair[0]).collect();
    for (what, share, range) in [
        ("detune", detune[0] / detune[1], 0.87..0.98),
        ("fade", fade[0] / fade[1], 0.59..0.66),
        ("onset", level(&square[..183]) / level(&square[183..]), 0.8..0.95),
        ("roughness of noiz", level(&steps) / level(&rumble), 0.1..0.3),
    ] {
        assert!(range.contains(&share), "{what}: {share}");
    }
}
