//! Players that share a store keep each other's saves, whatever they do and whenever they die.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use typein_listing::Options;
use typein_machine::{Boot, Kind, Machine, Output, Program, Store};
use typein_player::{
    Command, Host, Recording, Reply, Saves, Session, Steering, Storage, StoreError, Surface,
    Timeline, decode_store, encode_store,
};

/// Obeys its clipboard: `s,SLOT,VALUE`, `f,NAME,TEXT` for a whole file, or `l,NAME,TEXT` for a line.
const CART: &str = "printh(tostr(cartdata'game')..' '..dget(0)..' '..dget(1))
::_:: if stat(4)!='' and stat(4)!=last then last=stat(4) a,b,c=unpack(split(last))
if (a=='s') dset(b,c)
if (a!='s') printh(c,b,a=='f')
end flip() goto _";

#[derive(Clone, Default)]
struct Memory {
    texts: Rc<RefCell<BTreeMap<String, String>>>,
    /// How many more writes succeed, if not all.
    writes_left: Rc<Cell<Option<u8>>>,
}

impl Storage for Memory {
    fn keys(&self) -> io::Result<Vec<String>> {
        Ok(self.texts.borrow().keys().cloned().collect())
    }

    fn read(&self, key: &str) -> io::Result<Option<String>> {
        Ok(self.texts.borrow().get(key).cloned())
    }

    fn write(&self, key: &str, text: &str) -> io::Result<()> {
        if let Some(left) = self.writes_left.get() {
            self.writes_left.set(Some(left.checked_sub(1).ok_or(io::ErrorKind::StorageFull)?));
        }
        self.texts.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }
}

impl Memory {
    fn store(&self, key: &str) -> Store {
        self.read(key).unwrap().map(|text| decode_store(&text).unwrap()).unwrap_or_default()
    }

    fn text(&self, key: &str, name: &str) -> Option<String> {
        self.store(key).get(name).map(|bytes| String::from_utf8_lossy(bytes).into())
    }

    fn slot(&self, slot: usize) -> u16 {
        let digits = self.text("cartdata.game", "cartdata/game").unwrap_or("0".repeat(512));
        u16::from_str_radix(&digits.replace('\n', "")[slot * 8..][..4], 16).unwrap()
    }

    /// A store as the first release wrote it, with `score` in slot 0.
    fn add_released(&self, key: &str, id: &str, score: u16) {
        let mut store = Store::default();
        let slots = format!("{score:04x}{}", "0".repeat(508));
        store.put(&format!("cartdata/{id}"), slots.as_bytes()).unwrap();
        self.write(key, &encode_store(&store).replace("\"revision\": 0,", "")).unwrap();
    }

    fn saves(&self, key: &str) -> Option<Saves> {
        Some(Saves::new(Box::new(self.clone()), key))
    }

    fn start(&self, key: &str, machine: Kind, text: &str) -> User {
        let options = Options::for_machine(machine);
        let program =
            typein_listing::load("test", text.as_bytes(), &options, None).unwrap().program;
        self.start_program(key, program)
    }

    fn start_program(&self, key: &str, program: Program) -> User {
        let session = Session::start(
            program.into(),
            Boot::default(),
            self.saves(key),
            Surface::Window,
            clock,
        );
        let mut user = User { session, printed: Printed::default() };
        user.run(3);
        user
    }

    fn cart(&self, key: &str) -> User {
        self.start(key, Kind::Pico8, CART)
    }

    fn prompt(&self) -> User {
        self.start("prompt", Kind::Coco, "10 END")
    }
}

fn clock() -> Duration {
    Duration::ZERO
}

#[derive(Default)]
struct Printed(Vec<String>);

impl Host for Printed {
    fn has_time(&mut self) -> bool {
        true
    }

    fn play(&mut self, _samples: &[i16]) {}

    fn receive(&mut self, output: &Output) {
        if let Output::Line(line) = output {
            self.0.push(line.clone());
        }
    }
}

struct User {
    session: Session,
    printed: Printed,
}

impl User {
    fn obey(&mut self, command: Command) -> Reply {
        self.session.obey(command, &mut self.printed)
    }

    fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| _ = self.obey(Command::StepFrame));
    }

    fn enter(&mut self, text: &str) {
        self.session.paste(text);
        self.run(if text.ends_with('\n') { text.len() * 5 + 60 } else { 5 });
    }

    fn enter_and_save(&mut self, text: &str) {
        self.enter(text);
        self.session.save();
    }

    fn obey_and_save(&mut self, command: Command) {
        assert!(matches!(self.obey(command), Reply::Done));
        self.session.save();
    }

    fn greeting(&self) -> &str {
        self.printed.0.last().unwrap()
    }

    fn keep_game(&mut self) -> Recording {
        let Reply::Capture(game) = self.obey(Command::KeepGame) else { panic!("nothing kept") };
        Recording::from_bytes(&game.into_bytes().unwrap()).unwrap()
    }
}

/// Each writer has slots of its own, and both write the same log and make new files. After any
/// step, the storage must hold all that either has ever had saved.
#[test]
fn two_writers_and_kills_lose_nothing_that_was_saved() {
    for seed in 0..30 {
        let (memory, mut random) = (Memory::default(), fastrand::Rng::with_seed(seed));
        let mut users = [memory.cart("cart"), memory.cart("cart")];
        // What each has done since its last save, and what has been saved.
        let (mut unsaved, mut saved) = ([Vec::new(), Vec::new()], Vec::new());
        users.iter_mut().for_each(|user| user.session.save());
        users[0].enter_and_save("s,9,1");
        users[1].enter_and_save("s,10,1");
        for value in 1..=120u16 {
            let who = random.usize(..2);
            let user = &mut users[who];
            match random.u8(..12) {
                0..=4 => {
                    let (kind, place) =
                        [("s", who * 3 + random.usize(..3)), ("f", value.into()), ("l", 0)]
                            [random.usize(..3)];
                    user.enter(&format!("{kind},{place},{value}"));
                    unsaved[who].push((kind, place, value));
                }
                5..=7 => {
                    memory.writes_left.set((random.u8(..4) == 0).then(|| random.u8(..2)));
                    user.session.save();
                    memory.writes_left.set(None);
                    if user.session.store_error().is_none() {
                        saved.append(&mut unsaved[who]);
                    }
                }
                8 => {
                    user.obey_and_save(Command::Restart);
                    saved.append(&mut unsaved[who]);
                }
                9 if user.session.player.timeline().frame() > 0 => {
                    let commands = [Command::Rewind, Command::QuickSave, Command::QuickLoad];
                    let before: Vec<u16> =
                        (0..3).map(|slot| memory.slot((1 - who) * 3 + slot)).collect();
                    user.obey_and_save(commands[random.usize(..3)]);
                    assert!(
                        (0..3).all(|slot| memory.slot((1 - who) * 3 + slot) == before[slot]),
                        "seed {seed}"
                    );
                    saved.append(&mut unsaved[who]);
                    saved.retain(|&(kind, place, _)| kind != "s" || place / 3 != who);
                }
                _ => {
                    // Killed, perhaps between the writes of one save.
                    memory.writes_left.set(Some(random.u8(..2)));
                    user.session.save();
                    memory.writes_left.set(None);
                    users[who] = memory.cart("cart");
                    unsaved[who].clear();
                }
            }
            let log = memory.text("cart", "printh/0").unwrap_or_default();
            let lines: BTreeSet<u16> = log.lines().map(|line| line.parse().unwrap()).collect();
            assert_eq!(lines.len(), log.lines().count(), "seed {seed}: a line came twice");
            for &(kind, place, value) in &saved {
                let is_there = match kind {
                    "s" => memory.slot(place) >= value,
                    "f" => {
                        memory.text("cart", &format!("printh/{place}"))
                            == Some(format!("{value}\n"))
                    }
                    _ => lines.contains(&value),
                };
                assert!(is_there, "seed {seed}: lost {kind},{place},{value}");
            }
        }
        assert!(saved.len() > 5, "seed {seed}");
    }
}

#[test]
fn two_prompts_keep_both_files_even_under_one_name() {
    let memory = Memory::default();
    let (mut one, mut other) = (memory.prompt(), memory.prompt());
    one.enter_and_save("1 A=1\nSAVE\"ONE\"\nSAVE\"LONGNAME\"\n");
    other.enter_and_save("1 B=2\nSAVE\"TWO\"\nSAVE\"LONGNAME\"\n");
    let store = memory.store("prompt");
    assert_eq!(store.iter().count(), 4);
    assert_eq!(store.get("LONGNA-2.BAS").unwrap(), store.get("ONE.BAS").unwrap());
    assert_eq!(store.get("LONGNAME.BAS").unwrap(), store.get("TWO.BAS").unwrap());

    one.enter_and_save("KILL\"LONGNAME/BAS\"\nKILL\"ONE/BAS\"\n");
    let names: Vec<String> = memory.store("prompt").iter().map(|blob| blob.0.into()).collect();
    assert_eq!(names, ["LONGNA-2.BAS", "LONGNAME.BAS", "TWO.BAS"]);
    one.obey_and_save(Command::Restart);
    assert_eq!(*one.session.player.console().store(), memory.store("prompt"));
}

#[test]
fn time_travel_leaves_a_saved_file_and_brings_back_a_deleted_one() {
    let memory = Memory::default();
    let mut user = memory.prompt();
    user.enter_and_save("SAVE\"OLD\"\n");
    user.obey_and_save(Command::QuickSave);
    user.enter_and_save("SAVE\"NEW\"\nKILL\"OLD/BAS\"\n");
    assert_eq!(memory.store("prompt").get("OLD.BAS"), None);
    user.obey_and_save(Command::QuickLoad);
    assert_eq!(memory.store("prompt").iter().count(), 2);
}

#[test]
fn a_file_that_came_with_the_program_stays_deleted_unless_time_goes_back() {
    let (memory, text) = (Memory::default(), "10 DIR\n20 INPUT A$:KILL\"OLD/DAT\"");
    let start = |bytes: &[u8]| {
        let loaded = typein_listing::load("coco", text.as_bytes(), &Options::default(), None);
        let mut program = loaded.unwrap().program;
        program.files.put("OLD.DAT", bytes).unwrap();
        memory.start_program("game", program)
    };
    let lists_it = |bytes: &[u8]| {
        let mut user = start(bytes);
        user.run(30);
        user.session.player.console().text_screen().unwrap().rows().concat().contains("OLD")
    };
    let mut user = start(b"1");
    user.run(30);
    user.obey_and_save(Command::QuickSave);
    user.enter_and_save("\n");
    assert_eq!((lists_it(b"1"), lists_it(b"a new version")), (false, true));
    user.obey_and_save(Command::QuickLoad);
    assert!(lists_it(b"1"));
}

#[test]
fn a_version_that_was_rewound_to_can_be_saved_again() {
    let memory = Memory::default();
    let mut user = memory.prompt();
    user.enter_and_save("SAVE\"A\"\n");
    let first = memory.store("prompt");
    user.obey_and_save(Command::QuickSave);
    user.enter_and_save("20 STOP\nSAVE\"A\"\n");
    user.obey_and_save(Command::QuickLoad);
    assert_ne!(memory.store("prompt"), first);
    user.enter_and_save("SAVE\"A\"\n");
    assert_eq!(memory.store("prompt"), first);
    let written = memory.read("prompt").unwrap();
    user.run(60);
    user.session.save();
    assert_eq!(memory.read("prompt").unwrap(), written);
}

#[test]
fn time_travel_takes_slots_back_only_while_nobody_else_writes() {
    let memory = Memory::default();
    let (mut one, mut other) = (memory.cart("a"), memory.cart("b"));
    one.enter_and_save("s,0,5");
    one.obey_and_save(Command::QuickSave);
    one.enter_and_save("s,0,7");
    one.obey_and_save(Command::QuickLoad);
    assert_eq!(memory.slot(0), 5);

    one.enter_and_save("s,0,8");
    other.enter_and_save("s,0,8");
    one.obey_and_save(Command::QuickLoad);
    one.obey_and_save(Command::Rewind);
    one.run(9);
    one.session.save();
    assert_eq!(memory.slot(0), 8);
}

#[test]
fn cartdata_follows_its_id_and_a_recording_holds_no_other() {
    let memory = Memory::default();
    memory.add_released("another", "secret", 99);
    let mut first = memory.cart("old-name");
    assert_eq!(first.greeting(), "false 0 0");
    first.enter("f,diary,private");
    first.enter_and_save("s,1,42");

    let computed = format!("for i=1,90 do flip() end {}", CART.replace("'game'", "('ga'..'me')"));
    let mut renamed = memory.start("new-name", Kind::Pico8, &computed);
    renamed.run(200);
    assert_eq!(renamed.greeting(), "true 0 42");
    let recording = renamed.keep_game();
    let names: Vec<&str> = recording.boot().store.iter().map(|blob| blob.0).collect();
    assert_eq!(names, ["cartdata/game"]);
    let mut replay = Timeline::replay(recording);
    while replay.is_replaying() {
        replay.run_frame(|_| unreachable!());
    }
    assert_eq!(replay.drift(), None);
    assert!(replay.console().ram() == renamed.session.player.console().ram());
}

#[test]
fn scores_in_a_version_1_store_follow_their_id_and_that_store_is_untouched() {
    let memory = Memory::default();
    memory.add_released("first-path", "game", 30);
    let released = memory.read("first-path").unwrap();
    let mut moved = memory.cart("second-path");
    assert_eq!(moved.greeting(), "true 30 0");
    moved.enter_and_save("s,1,4");
    assert_eq!(memory.cart("first-path").greeting(), "true 30 4");
    assert_eq!(memory.read("first-path").unwrap(), released);
}

#[test]
fn two_version_1_stores_with_one_id_both_keep_their_scores() {
    let memory = Memory::default();
    for (key, score) in [("a", 100), ("b", 5), ("unplayed", 0)] {
        memory.add_released(key, "game", score);
    }
    memory.cart("b").enter_and_save("s,1,1");
    memory.cart("a").enter_and_save("s,1,2");
    let greetings = ["a", "b", "unplayed"].map(|key| memory.cart(key).greeting().to_owned());
    assert_eq!(greetings, ["true 100 2", "true 5 1", "true 5 1"]);
}

#[test]
fn a_kept_game_saves_what_is_new_and_spares_what_was_scored_since() {
    let memory = Memory::default();
    let mut user = memory.cart("cart");
    user.enter_and_save("s,0,10");
    let kept = user.keep_game();
    user.enter_and_save("s,0,100");

    user.session = Session::resume(kept, memory.saves("cart"), Surface::Page, clock);
    user.session.advance(Duration::ZERO, &mut user.printed);
    user.enter_and_save("s,0,20");
    user.enter_and_save("s,1,3");
    assert_eq!([memory.slot(0), memory.slot(1)], [100, 3]);
    user.obey_and_save(Command::Restart);
    user.run(3);
    assert_eq!(user.greeting(), "true 100 3");
}

#[test]
fn an_unreadable_store_is_left_alone_and_named() {
    let memory = Memory::default();
    memory.write("cart", "{ half").unwrap();
    let mut user = memory.cart("cart");
    user.enter_and_save("f,x,1");
    assert!(matches!(user.session.store_error(), Some(StoreError::Unreadable { .. })));
    assert!(user.session.status().contains("Not saving: cannot read the saved data in cart"));
    assert_eq!(memory.read("cart").unwrap().unwrap(), "{ half");
}

#[test]
fn a_mapping_is_kept_beside_the_programs_files_until_it_is_withdrawn() {
    let (memory, chosen) = (Memory::default(), "QOAP M".parse().unwrap());
    let steering = || memory.prompt().session.controls().steering();
    let mut saver = memory.start("prompt", Kind::Coco, "1 OPEN\"O\",#1,\"A\":PRINT#1,1:CLOSE");
    memory.prompt().session.choose_steering(Some(chosen));
    saver.run(60);
    saver.session.save();
    assert_eq!((steering(), memory.store("prompt").iter().count()), (chosen, 1));
    saver.session.choose_steering(None);
    assert_eq!((steering(), memory.store("prompt").iter().count()), (Steering::ARROWS, 1));
}
