use typein_coco::Synth;
use typein_machine::{Machine, SAMPLE_RATE};

use crate::bench::{Bench, failure, start};

fn heard(listing: &str) -> Vec<i16> {
    let (mut coco, mut synth, mut samples) = (start(listing), Synth::default(), Vec::new());
    while !coco.at_prompt() {
        coco.wait(1);
        coco.synthesise(&mut synth, &mut samples);
    }
    samples
}

/// From the first to the last time that the wave swings high.
fn hertz(samples: &[i16]) -> f64 {
    let level = samples.iter().max().unwrap() / 3;
    let rises: Vec<usize> =
        (1..samples.len()).filter(|&at| samples[at - 1] < level && samples[at] >= level).collect();
    (rises.len() - 1) as f64 * f64::from(SAMPLE_RATE) / (rises[rises.len() - 1] - rises[0]) as f64
}

#[test]
fn notes_have_the_measured_pitches() {
    let cases = [
        ("SOUND 1,15", 171.0, 0.005),
        ("SOUND 200,15", 728.0, 0.005),
        ("SOUND 255,15", 7395.0, 0.005),
        ("POKE 65495,0:SOUND 200,15", 1405.0, 0.005),
        ("PLAY \"O1C\"", 65.0, 0.02),
        ("PLAY \"C\"", 259.8, 0.02),
        ("N=5:A$=\"O=N;1\":PLAY \"XA$;\"", 1030.6, 0.02),
    ];
    for (statement, expected, tolerance) in cases {
        let found = hertz(&heard(&format!("10 {statement}")));
        assert!((found / expected - 1.0).abs() < tolerance, "{statement}: {found}");
    }
}

#[test]
fn a_note_swells_and_fades_without_a_click() {
    let samples = heard("10 SOUND 250,2:FOR I=1 TO 50:NEXT");
    let peak = *samples.iter().max().unwrap();
    let mut sounding = samples.iter().filter(|&&sample| sample != 0);
    assert!(peak > 4000 && samples.ends_with(&[0; 100]));
    assert!(sounding.next().unwrap().abs() < peak / 8);
}

#[test]
fn the_level_port_is_heard_only_while_sound_is_on() {
    let pokes = "FOR I=1 TO 9:POKE 65312,252:POKE 65312,0:NEXT";
    assert!(heard(&format!("10 {pokes}")).iter().all(|&sample| sample == 0));
    assert!(heard(&format!("10 POKE 65315,60:{pokes}")).iter().any(|&sample| sample > 4000));
}

#[test]
fn notes_last_a_whole_number_of_frames() {
    let frames = |music: &str| start(&format!("10 PLAY \"{music}\"")).finish() - 1;
    assert_eq!(
        [frames("C"), frames("L2.C"), frames("T>L8CP1"), frames("T255CDE")],
        [32, 96, 72, 3]
    );
}

#[test]
fn bad_music_is_an_illegal_argument() {
    for music in ["H", "O6", "C-", "B#", "V32", "L0", "13", "XA$", "T"] {
        assert_eq!(failure(&format!("10 PLAY \"{music}\"")), "?FC ERROR IN 10", "{music}");
    }
}
