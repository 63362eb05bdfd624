//! The figures in `docs/performance.md`: `cargo bench -- [CART...]`.
//!
//! Each is the best of a few runs of the whole command, so use an idle machine.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use typein_catalog::Console;
use typein_machine::{Boot, Input, Kind, Machine, Program, Status};

const TYPEIN: &str = env!("CARGO_BIN_EXE_typein");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/programs");
const ROUNDS: usize = 3;

fn main() {
    lua();
    basic();
    start_up();
    snapshots();
    let carts: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if !carts.is_empty() {
        drawing(&carts);
    }
}

/// The seconds and the output of the quickest run.
fn best_of(rounds: usize, command: &mut Command) -> (f64, Output) {
    let runs = (0..rounds).map(|_| {
        let start = Instant::now();
        let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        (start.elapsed().as_secs_f64(), output)
    });
    runs.min_by(|one, other| one.0.total_cmp(&other.0)).expect("at least one round")
}

fn run(program: impl AsRef<OsStr>, options: &str) -> Command {
    let mut command = Command::new(TYPEIN);
    command.arg("run").arg(program).args(options.split(' '));
    command
}

/// The name and path of each program with this ending.
fn programs(ending: &str) -> Vec<(String, PathBuf)> {
    let entries = std::fs::read_dir(PROGRAMS).expect("the benchmark programs").flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == ending));
    paths.sort();
    let name = |path: &PathBuf| path.file_stem().unwrap_or_default().display().to_string();
    paths.into_iter().map(|path| (name(&path), path)).collect()
}

fn lua() {
    let programs = programs("lua");
    let mut products = [1.0; 2];
    for (name, program) in &programs {
        let ours = &mut run(program, "--machine pico8 --frames 1000000");
        let (seconds, output) = best_of(ROUNDS, ours);
        let peers = [("lua5.4", None), ("luajit", Some("-joff"))];
        let shares = peers.map(|(peer, option)| {
            let theirs = best_of(ROUNDS, Command::new(peer).args(option).arg(program));
            assert_eq!(output.stdout, theirs.1.stdout, "{peer} {name}");
            seconds / theirs.0
        });
        products = [0, 1].map(|peer| products[peer] * shares[peer]);
        println!("{name}: {seconds:.2} s, {}", beside_peers(shares));
    }
    let means = products.map(|product| product.powf(1.0 / programs.len() as f64));
    println!("Lua, geometric mean: {}", beside_peers(means));
}

fn beside_peers([lua, luajit]: [f64; 2]) -> String {
    format!("{lua:.2} of lua5.4's time, {luajit:.2} of luajit -joff's")
}

fn basic() {
    for (name, program) in programs("bas") {
        // A program is named for its machine. One with machine code has more after a dash.
        let (machine, length) =
            name.split_once('-').map_or((&*name, 3600.0), |(id, _)| (id, 300.0));
        let kind: Kind = machine.parse().expect("a machine");
        let options = format!("--machine {machine} --frames {:.0}", length * kind.frame_rate());
        let (seconds, output) = best_of(ROUNDS, &mut run(program, &options));
        assert!(output.status.success(), "{name}: the program failed");
        println!("{name}: {:.0} times the real machine", length / seconds);
    }
}

/// Rewind clones the machine, and drops its oldest clone once its history is full. Until then it
/// also waits for the system to give it pages. Each cart fills its heap with one kind of thing.
fn snapshots() {
    const KEPT: usize = 8;
    let items = [
        ("rows of numbers", "{unpack(row)}"),
        ("strings", "'item '..i..' of list number '..#lists"),
        ("objects", "{x=1,y=2,dx=3,dy=4,kind=5,life=6,frame=7,flip=8}"),
        ("pairs", "{1,2}"),
    ];
    // Were these dropped, the next cart's first clones would have their pages.
    let mut histories = Vec::new();
    for (name, item) in items {
        let code = format!(
            "row={{}} for i=1,128 do row[i]=i end lists={{}}
            while stat(0)<2000 do all={{}} add(lists,all) for i=1,20 do add(all,{item}) end end"
        );
        let mut console = Console::new(&Program::new(Kind::Pico8, code.into()), &Boot::default());
        while !console.is_halted() {
            console.run_frame(&Input::default());
        }
        assert!(!matches!(console.status(), Status::Error(_)), "{:?}", console.status());
        let mut history = VecDeque::new();
        let mut times: Vec<Duration> = Vec::new();
        for _ in 0..5 * KEPT {
            let start = Instant::now();
            history.push_back(std::hint::black_box(console.clone()));
            times.push(start.elapsed());
            if history.len() > KEPT {
                history.pop_front();
            }
        }
        histories.push(history);
        let (growing, full) = times.split_at_mut(KEPT);
        let [growing, full] = [growing, full].map(|times| {
            times.sort();
            times[times.len() / 2]
        });
        println!("a snapshot of a heap full of {name}: {full:.2?}, or {growing:.2?} at first");
    }
}

fn start_up() {
    for game in ["billabong", "lite-psycle", "cheap-lcd"] {
        let (seconds, _) = best_of(10, &mut run(game, "--frames 1"));
        println!("{game}, one frame: {:.1} ms", seconds * 1000.0);
    }
}

/// Ten seconds of each cart, with the keys that usually get past a title screen.
fn drawing(carts: &[String]) {
    const OPTIONS: &str =
        "--machine pico8 --json --input 120:X --input 180:O --input 240-300:RIGHT";
    let timed = carts.iter().filter_map(|cart| {
        let (seconds, output) = best_of(2, &mut run(cart, OPTIONS));
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        (report["status"] == "running").then_some((10.0 / seconds, cart))
    });
    let mut speeds: Vec<(f64, &String)> = timed.collect();
    speeds.sort_by(|one, other| one.0.total_cmp(&other.0));
    if let Some((median, (least, slowest))) = speeds.get(speeds.len() / 2).zip(speeds.first()) {
        println!(
            "{} carts: median {:.0} times real time, slowest {least:.1} ({slowest})",
            speeds.len(),
            median.0
        );
    }
}
