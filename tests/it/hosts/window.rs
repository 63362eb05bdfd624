use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::{
    BLUE, GREEN, LAVENDER, LETTERS_LISTING, RED, Running, SIGNAL_CART, output_of, wait_for,
};
use crate::support::{Sandbox, typein_path};

const WIDTH: usize = 1000;
const MARKED: [u8; 3] = [32, 84, 140];
const BREAKPOINT: [u8; 3] = [240, 70, 70];
/// The inside of a text field, and the frame of the one that has the keyboard.
const FIELD: [u8; 3] = [10, 10, 10];
const FOCUS: [u8; 3] = [192, 222, 255];
const FAULT: [u8; 3] = [255, 130, 130];
/// PICO-8's picture, five times over.
const WHOLE_PICTURE: usize = 640 * 640;
const BESIDE_INSPECTOR: std::ops::RangeInclusive<usize> = 512 * 512..=512 * 512;

pub struct Desktop<'a> {
    typein: Running,
    _server: Running,
    display: String,
    window: String,
    sandbox: &'a Sandbox,
}

impl<'a> Desktop<'a> {
    pub fn open(sandbox: &'a Sandbox, arguments: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset".split(' '));
        let mut server =
            Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut typein = sandbox.command(typein_path());
        typein.args(arguments.split_whitespace()).env("DISPLAY", &display);
        typein.stderr(std::fs::File::create(sandbox.path("stderr")).unwrap());
        let typein = Running(typein.spawn().unwrap());
        let mut desktop =
            Desktop { typein, _server: server, display, window: String::new(), sandbox };
        desktop.window = wait_for(|| {
            let found = desktop.tool("xdotool search --onlyvisible --name typein");
            let window = String::from_utf8(found).unwrap().trim().to_owned();
            if window.is_empty() { Err(desktop.stderr()) } else { Ok(window) }
        });
        desktop.send(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    fn tool(&self, line: &str) -> Vec<u8> {
        let (program, arguments) = line.split_once(' ').unwrap();
        output_of(Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display))
    }

    pub fn send(&self, xdotool: &str) -> &Self {
        self.tool(&format!("xdotool {xdotool}"));
        self
    }

    pub fn click(&self, (x, y): (usize, usize)) -> &Self {
        self.send(&format!("mousemove --window {} {x} {y} click 1", self.window))
    }

    fn type_at(&self, field: (usize, usize), text: &str) -> &Self {
        self.click(field).sees(FOCUS, 300..=5000);
        self.send(&format!("type {text}"))
    }

    /// Where the window has exactly this colour.
    pub fn places(&self, colour: [u8; 3]) -> Vec<(usize, usize)> {
        let bytes = self.tool(&format!("import -window {} -depth 8 rgb:-", self.window));
        let pixels = bytes.as_chunks::<3>().0.iter().enumerate();
        pixels.filter(|pixel| *pixel.1 == colour).map(|(at, _)| (at % WIDTH, at / WIDTH)).collect()
    }

    #[track_caller]
    pub fn sees(
        &self,
        colour: [u8; 3],
        amounts: std::ops::RangeInclusive<usize>,
    ) -> Vec<(usize, usize)> {
        wait_for(|| match self.places(colour) {
            places if amounts.contains(&places.len()) => Ok(places),
            places => Err(format!("{} pixels of {colour:?} {}", places.len(), self.stderr())),
        })
    }

    #[track_caller]
    pub fn sees_only(&self, colour: [u8; 3]) -> &Self {
        self.sees(colour, WHOLE_PICTURE..=WHOLE_PICTURE);
        self
    }

    /// The hundredths of a second of CPU that typein has had.
    fn cpu_time(&self) -> u32 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.typein.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|time| time.parse::<u32>().unwrap()).sum()
    }

    fn stderr(&self) -> String {
        String::from_utf8(self.sandbox.read("stderr")).unwrap()
    }

    pub fn quit(mut self) -> (i32, String) {
        self.send("key ctrl+q");
        (self.typein.exit_code(), self.stderr())
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn keys_and_clicks_reach_a_crisp_picture_and_time_turns_back() {
    let sandbox = Sandbox::new();
    let desktop =
        Desktop::open(sandbox.write("signal.p8", SIGNAL_CART), "signal.p8 --record a.rec");
    desktop.sees_only(GREEN).send("key --delay 0 x").sees_only(RED);
    desktop.send("key F5").click((300, 200)).sees_only(BLUE);
    desktop.send("key F9").sees_only(RED);
    desktop.send("keydown F4").sees_only(GREEN).send("keyup F4");
    desktop.click((300, 200)).sees_only(BLUE).send("key F12 ctrl+g");
    assert_eq!(desktop.quit(), (0, String::new()));

    assert!(sandbox.read("signal.png").starts_with(b"\x89PNG"));
    assert!(sandbox.read("signal.gif").starts_with(b"GIF89a"));
    let replay = sandbox.report("a.rec", "--peek 0x6000:1");
    assert_eq!((replay["memory"]["0x6000"].as_str(), replay["drift"].as_u64()), (Some("cc"), None));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_arrows_stand_for_a_games_letters_until_the_player_changes_that() {
    let sandbox = Sandbox::new();
    let desktop = Desktop::open(sandbox.write("a.bas", LETTERS_LISTING), "a.bas --record a.rec");
    desktop.send("key Left").sees([0; 3], 50_000..=usize::MAX);
    desktop.send("key ctrl+b").send(&format!("key{}", " BackSpace".repeat(13)));
    desktop.send("key i l k j Return").send("key Left").sees([255; 3], 50_000..=usize::MAX);
    assert_eq!(desktop.quit(), (0, String::new()));
    let report = sandbox.report("a.rec", "");
    assert_eq!(report["text"].as_array().unwrap()[1..], ["GOT J", "GOT L"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn behind_a_still_picture_the_game_goes_on_and_nothing_is_painted() {
    let sandbox = Sandbox::new();
    let cart = "n=0 function _update60() if (n>0 or btn(5)) n+=1\n cls(n<120 and 3 or 8) end\n function _draw() end";
    let desktop = Desktop::open(sandbox.write("a.p8", cart), "a.p8");
    let before = desktop.sees_only(GREEN).cpu_time();
    let spent = desktop.send("key x").sees_only(RED).cpu_time() - before;
    // Painting those two seconds would take a second or so.
    assert!(spent < 50, "{spent} hundredths of a second");
}

/// The maze is new each time, and some of its channels are tiny.
fn in_the_largest_patch(places: Vec<(usize, usize)>) -> (usize, usize) {
    let (mut left, mut largest) = (BTreeSet::from_iter(places), Vec::new());
    while let Some(start) = left.pop_first() {
        let (mut patch, mut next) = (vec![start], 0);
        while let Some(&(x, y)) = patch.get(next) {
            let near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
            patch.extend(near.into_iter().filter(|place| left.remove(place)));
            next += 1;
        }
        largest = std::cmp::max_by_key(largest, patch, Vec::len);
    }
    largest[largest.len() / 2]
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_launcher_starts_a_game_that_a_click_floods() {
    let sandbox = Sandbox::new();
    let desktop = Desktop::open(&sandbox, "");
    let card = desktop.sees(LAVENDER, 5000..=60_000)[0];
    desktop.click(card).sees(LAVENDER, 60_000..=200_000);
    let dry = desktop.send("key x").sees(LAVENDER, 289_000..=290_100);
    desktop.click(in_the_largest_patch(dry)).sees(RED, 1000..=WHOLE_PICTURE);
    assert_eq!(desktop.quit().0, 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn watching_restarts_on_each_save_and_outlives_faults_and_endless_loops() {
    let sandbox = Sandbox::new();
    let cart = |colour| format!("cls({colour}) while true do end");
    let desktop = Desktop::open(sandbox.write("a.p8", cart(3)), "a.p8 --watch");
    desktop.sees_only(GREEN);
    sandbox.write("a.p8", "cls(8) x=nil+1");
    desktop.sees(FAULT, 20..=50_000);
    sandbox.write("new", cart(12));
    std::fs::rename(sandbox.path("new"), sandbox.path("a.p8")).unwrap();
    desktop.sees_only(BLUE);
    assert_eq!(desktop.quit().0, 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_inspector_steps_and_stops_at_a_breakpoint() {
    let sandbox = Sandbox::new();
    let cart = "cls(3)\nrepeat flip() until btn(5)\ncls(8)\nflip()\nwhile true do flip() end";
    let desktop = Desktop::open(sandbox.write("a.p8", cart), "a.p8");
    let marked_row = |unlike: usize| {
        wait_for(|| {
            let places = desktop.places(MARKED);
            let row = places.first().filter(|top| places.len() > 200 && top.1 != unlike);
            row.map(|top| (top.0, top.1, places[places.len() - 1].1 + 1 - top.1))
                .ok_or("no new line".into())
        })
    };
    desktop.sees_only(GREEN).send("key F10");
    let (x, second_line, height) = marked_row(0);
    desktop.click((x + 99, second_line + height * 3 / 2)).sees(BREAKPOINT, 20..=200);
    desktop.send("key x");
    let third_line = marked_row(second_line).1;
    assert!(third_line.abs_diff(second_line + height) <= 1 && desktop.places(RED).is_empty());
    desktop.send("key ctrl+n");
    assert!(marked_row(third_line).1 > third_line);
    desktop.send("key F2").sees(RED, 100_000..=WHOLE_PICTURE);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_change_at_the_inspector_is_recorded() {
    const PROMPT: (usize, usize) = (800, 703);
    let sandbox = Sandbox::new();
    let desktop = Desktop::open(sandbox.write("a.p8", SIGNAL_CART), "a.p8 --record a.rec");
    desktop.sees_only(GREEN).send("key F10").sees(GREEN, BESIDE_INSPECTOR);
    desktop.type_at(PROMPT, "colour=12").send("key Return").sees(BLUE, BESIDE_INSPECTOR);
    desktop.send("key Escape").sees(FOCUS, 0..=0);
    desktop.send("key x").sees(RED, BESIDE_INSPECTOR);
    desktop.type_at(PROMPT, "colour+=5").send("key Return").sees(LAVENDER, BESIDE_INSPECTOR);
    assert_eq!(desktop.quit(), (0, String::new()));
    let replay = sandbox.report("a.rec", "--peek 0x6000:1");
    assert_eq!((replay["memory"]["0x6000"].as_str(), replay["drift"].as_u64()), (Some("dd"), None));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn edits_are_run_and_outlast_a_kill() {
    const EDIT_BUTTON: (usize, usize) = (736, 45);
    const BELOW_THE_TEXT: (usize, usize) = (900, 300);
    let sandbox = Sandbox::new();
    let desktop = Desktop::open(sandbox.write("a.p8", SIGNAL_CART), "a.p8");
    desktop.sees_only(GREEN).send("key F10").sees(GREEN, BESIDE_INSPECTOR);
    desktop.click(EDIT_BUTTON).sees(FIELD, 60_000..=200_000);
    desktop.type_at(BELOW_THE_TEXT, "colour=1").send("key --delay 0 2 ctrl+r");
    desktop.sees(BLUE, BESIDE_INSPECTOR);
    wait_for(|| match std::fs::read_to_string(sandbox.path("data/unsaved.p8")) {
        Ok(text) if text.contains("end\ncolour=12") => Ok(()),
        other => Err(format!("{other:?}")),
    });
    drop(desktop);
    assert_eq!(sandbox.read("a.p8"), SIGNAL_CART.as_bytes());
    assert_eq!(sandbox.report("data/unsaved.p8", "--peek 0x6000:1")["memory"]["0x6000"], "cc");
}
