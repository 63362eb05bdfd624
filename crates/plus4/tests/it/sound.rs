use typein_machine::{Kind, Machine, SAMPLE_RATE};
use typein_plus4::Synth;

use crate::rig::Rig;

/// One second of a program's sound, after it has had time to start.
fn record(statements: &str) -> Vec<f64> {
    let mut rig = Rig::new(&format!("10 {statements}"));
    let (mut synth, mut samples) = (Synth::default(), Vec::new());
    for frame in 1..=70 {
        rig.wait(1).0.synthesise(&mut synth, &mut samples);
        assert_eq!(samples.len(), frame * Kind::Plus4.samples_per_frame());
    }
    samples[samples.len() - SAMPLE_RATE as usize..]
        .iter()
        .map(|&sample| f64::from(sample))
        .collect()
}

fn loudness(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

/// The share of the sound's energy that is at `hertz`.
fn share(samples: &[f64], hertz: f64) -> f64 {
    let step = std::f64::consts::TAU * hertz / f64::from(SAMPLE_RATE);
    let part = |wave: fn(f64) -> f64| {
        let sum: f64 =
            samples.iter().zip(0..).map(|(sample, at)| sample * wave(step * f64::from(at))).sum();
        (sum / samples.len() as f64 / loudness(samples)).powi(2) * 2.0
    };
    part(f64::sin) + part(f64::cos)
}

#[test]
fn both_voices_play_their_pitch() {
    for (voice, value, hertz) in [(1, 770, 438.1), (2, 596, 259.6), (1, 1023, 108.24)] {
        // A square wave's fundamental has 81% of its energy.
        assert!(share(&record(&format!("vol 8:sound {voice},{value},500")), hertz) > 0.78);
    }
}

#[test]
fn a_high_note_has_no_false_tones() {
    // The ninth harmonic of 4,819 Hz would fold back to 727 Hz.
    let (samples, hertz) = (record("vol 8:sound 1,1000,500"), 110_840.5 / 23.0);
    assert!(share(&samples, hertz) > 0.9);
    assert!(share(&samples, f64::from(SAMPLE_RATE) - 9.0 * hertz) < 1e-5);
}

#[test]
fn the_volume_scales_the_wave() {
    let at = |volume| loudness(&record(&format!("vol {volume}:sound 1,770,500")));
    assert!((at(4) / at(8) - 0.468).abs() < 0.005);
    assert_eq!(at(0), 0.0);
}

#[test]
fn rests_and_finished_notes_are_silent_and_noise_is_not() {
    for silent in ["sound 1,1022,500", "sound 1,1020,500", "sound 1,770,2"] {
        assert!(loudness(&record(&format!("vol 8:{silent}"))) < 1.0, "{silent}");
    }
    let noise = record("vol 8:sound 3,900,500");
    assert!(loudness(&noise) > 3000.0 && share(&noise, 110_840.5 / 123.0) < 0.05);
}
