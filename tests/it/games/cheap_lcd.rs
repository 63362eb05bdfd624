use typein_machine::{Kind, Machine};

use super::{Play, loudness};
use crate::support::Sandbox;

const LISTING: &str = include_str!("../../../games/cheap-lcd.bas");
const ATTRIBUTES: u16 = 2048;
const VOLUME: u16 = 65297;
const NOISE_BIT: u8 = 64;
const UNLIT: u8 = 5;

/// A cell of each segment, in the left and the right lane.
type Segment = [(u16, u16); 2];
const FAR: Segment = [(17, 11), (21, 11)];
const MIDDLE: Segment = [(15, 14), (21, 14)];
const NEAR: Segment = [(13, 18), (21, 18)];
const PASSENGERS: Segment = [(15, 17), (23, 17)];
const DEBRIS: Segment = [(14, 16), (22, 16)];

fn switched_on() -> Play {
    let mut play = Play::new(LISTING, 1);
    play.wait(200);
    play
}

impl Play {
    fn luminance(&self, (x, y): (u16, u16)) -> u8 {
        (self.console.peek(ATTRIBUTES + y * 40 + x) >> 4) & 7
    }

    fn lit(&self, segment: Segment) -> [bool; 2] {
        segment.map(|cell| self.luminance(cell) < UNLIT)
    }

    fn is_blank(&self) -> bool {
        [FAR, MIDDLE, NEAR, PASSENGERS, DEBRIS]
            .iter()
            .all(|&segment| self.lit(segment) == [false; 2])
    }
}

#[test]
fn it_is_ten_lines_of_80_characters_and_runs_in_16k() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.typein(["size", "cheap-lcd", "--rules", "pur-80"]).code, 0);
    assert_eq!(sandbox.report("cheap-lcd", "--ram 16 --input 200:ENTER")["status"], "running");
    let listed = sandbox.typein(["list", "cheap-lcd", "1-5"]).stdout;
    assert_eq!(listed.lines().map(|line| &line[..1]).collect::<String>(), "12345");
}

#[test]
fn the_road_is_empty_and_silent_until_start() {
    let mut play = switched_on();
    assert!(play.tap("LEFT").tap("SPACE").wait(300).is_blank());
    assert_eq!(loudness(&play.listen(100)), 0);
    play.tap("ENTER").until(150, |play| play.lit(PASSENGERS) == [true, false]);
    assert!(loudness(&play.listen(100)) > 1000);
}

#[test]
fn the_cursor_keys_change_lane_promptly() {
    let mut play = switched_on();
    play.tap("ENTER").wait(100);
    for (key, lanes) in [("LEFT", [true, false]), ("RIGHT", [false, true])].repeat(4) {
        play.hold(key, 2).until(25, |play| play.lit(PASSENGERS) == lanes);
        play.wait(47);
    }
}

#[test]
fn a_car_comes_down_its_lane_and_a_crash_shows_debris_and_plays_on() {
    let mut play = switched_on();
    play.tap("ENTER").until(2000, |play| play.lit(FAR) == [false, true]);
    play.until(50, |play| play.lit(MIDDLE) == [false, true]);
    play.until(50, |play| play.lit(DEBRIS) == [false, true]);
    play.until(50, |play| play.console.peek(VOLUME) & NOISE_BIT != 0);
    play.until(50, |play| play.lit(DEBRIS) == [false; 2] && play.lit(PASSENGERS) == [false, true]);
}

#[test]
fn a_careful_driver_never_crashes() {
    let mut play = switched_on();
    play.tap("ENTER");
    let mut passed = 0;
    while play.frame < 3000 {
        let keys = match play.lit(MIDDLE) {
            [true, false] => "RIGHT",
            [false, true] => "LEFT",
            _ => "",
        };
        assert_eq!(play.tap(keys).lit(DEBRIS), [false; 2], "frame {}", play.frame);
        passed += usize::from(play.lit(NEAR) == [true; 2]);
    }
    assert!(passed > 50);
}

#[test]
fn the_battery_takes_the_volume_and_the_contrast_with_it_and_is_flat_for_good_in_two_minutes() {
    let mut play = switched_on();
    let start = play.tap("ENTER").frame;
    let mut state =
        |frames| (play.wait(frames).console.peek(VOLUME) & 15, play.luminance(PASSENGERS[1]));
    assert_eq!([state(150), state(2700), state(2500)], [(6, 0), (3, 2), (0, 4)]);
    play.until(2000, |play| play.text().contains("LOW BATTERY"));
    let seconds = (play.frame - start) as f64 / Kind::Plus4.frame_rate();
    assert!((110.0..130.0).contains(&seconds), "{seconds}");
    assert!(play.tap("ENTER").wait(300).is_blank() && play.text().contains("LOW BATTERY"));
}
