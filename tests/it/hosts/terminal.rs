use super::{BLUE, GREEN, LETTERS_LISTING, RED, SIGNAL_CART, output_of, wait_for};
use crate::support::{Sandbox, typein_path};

/// A shell in a tmux server of its own, running typein and then saying how it left things.
pub struct Tmux<'a>(&'a Sandbox);

impl<'a> Tmux<'a> {
    pub fn open(sandbox: &'a Sandbox, (width, height): (u32, u32), arguments: &str) -> Self {
        let typein = typein_path();
        let script = format!(
            "before=$(stty -g)
            sh -c 'echo $$ >pid; exec \"$0\" \"$@\"' '{typein}' {arguments}
            code=$?
            [ \"$(stty -g)\" = \"$before\" ] && echo \"restored, exit $code\"
            exec sleep 600"
        );
        let tmux = Tmux(sandbox.write("script", script));
        tmux.run(&[
            "new-session",
            "-d",
            "-x",
            &width.to_string(),
            "-y",
            &height.to_string(),
            "sh script",
        ]);
        tmux
    }

    fn run(&self, arguments: &[&str]) -> String {
        let mut tmux = self.0.command("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path("socket")).args(arguments);
        String::from_utf8(output_of(tmux.env_remove("TMUX"))).unwrap()
    }

    pub fn keys(&self, keys: &[&str]) -> &Self {
        self.run(&[&["send-keys"], keys].concat());
        self
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        let flags = if text.starts_with("48;2") { "-pe" } else { "-p" };
        wait_for(|| match self.run(&["capture-pane", flags]) {
            screen if screen.contains(text) => Ok(self),
            screen => Err(format!("no {text:?} in\n{screen}")),
        })
    }

    #[track_caller]
    pub fn sees_colour(&self, [red, green, blue]: [u8; 3]) -> &Self {
        self.sees(&format!("48;2;{red};{green};{blue}m"))
    }

    #[track_caller]
    pub fn has_left_with(&self, code: i32) {
        self.sees(&format!("restored, exit {code}"));
        let modes = self.run(&["display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"]);
        assert_eq!(modes, "001\n");
    }

    fn signal(&self, name: &str) {
        output_of(self.0.command("sh").args(["-c", &format!("kill -{name} $(cat pid)")]));
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

fn listings_in(folder: std::path::PathBuf) -> Vec<String> {
    let files = std::fs::read_dir(folder).unwrap().flatten();
    let names = files.map(|file| file.file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".bas")).collect()
}

#[test]
#[ignore = "needs tmux"]
fn with_no_display_it_plays_in_the_terminal_by_keys_and_clicks() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(sandbox.write("signal.p8", SIGNAL_CART), (80, 24), "signal.p8");
    tmux.sees_colour(GREEN).sees("Part of the picture").keys(&["C-w"]);
    tmux.sees("wants 128x65").keys(&["x"]).sees_colour(RED);
    tmux.keys(&["F5", "\x1b[<0;25;5M\x1b[<0;25;5m"]).sees_colour(BLUE);
    tmux.keys(&["F9"]).sees_colour(RED).keys(&["F1"]).sees("Rewind (hold)");
    tmux.keys(&["C-c"]).has_left_with(0);
}

#[test]
#[ignore = "needs tmux"]
fn the_arrows_stand_for_a_games_letters_and_a_changed_mapping_is_remembered() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(sandbox.write("a.bas", LETTERS_LISTING), (80, 30), "a.bas");
    tmux.sees("STEER").keys(&["Left"]).sees("GOT J");
    tmux.keys(&["F1"]).sees("Steer, as I J K L do").keys(&["Enter"]);
    tmux.keys(&["C-b"]).sees("I J K L SPACE").keys(&["BSpace"; 13]).keys(&["wa", "Enter"]);
    tmux.sees("give the keys").keys(&["sd", "Enter"]).sees("are W A S D");
    tmux.keys(&["C-q"]).has_left_with(0);
    drop(tmux);
    std::fs::remove_file(sandbox.path("socket")).unwrap();
    Tmux::open(&sandbox, (80, 30), "a.bas").sees("STEER").keys(&["Left"]).sees("GOT A");
}

#[test]
#[ignore = "needs tmux"]
fn an_answer_keeps_its_doubled_letters_and_takes_a_pasted_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 INPUT\"NAME\";A$:PRINT\"<\"A$\">\"");
    let tmux = Tmux::open(&sandbox, (80, 24), "a.bas --machine coco");
    tmux.sees("NAME?").keys(&["a"]).sees("? A");
    (0..4).for_each(|_| _ = tmux.keys(&["n"]));
    tmux.keys(&["\x1b[200~a lee\x1b[201~", "Enter"]).sees("<ANNNNA LEE>");
}

#[test]
#[ignore = "needs tmux"]
fn a_click_on_a_label_in_a_text_screen_presses_its_key() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(sandbox.write("a.bas", LETTERS_LISTING), (40, 26), "a.bas");
    tmux.sees("STEER").keys(&["\x1b[<0;13;1M\x1b[<0;13;1m"]).sees("GOT L");
}

#[test]
#[ignore = "needs tmux"]
fn the_launcher_shows_the_games_and_text_screens_are_real_characters() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(&sandbox, (80, 24), "");
    tmux.sees("Cheap LCD").sees("Most pixels wins").keys(&["Down", "Enter"]);
    tmux.sees("COLOUR RULE").keys(&["Space"]).sees("CRASH CRASH CRASH");
    tmux.keys(&["C-l"]).sees("Open a file").keys(&["3"]).sees("START");
    tmux.keys(&["C-q"]).has_left_with(0);
}

#[test]
#[ignore = "needs tmux"]
fn on_every_machine_a_typed_program_runs_and_is_saved_as_that_machines() {
    for spec in typein_catalog::specs().filter(|spec| spec.play.has_prompt) {
        let sandbox = Sandbox::new();
        let tmux = Tmux::open(&sandbox, (80, 30), &format!("basic {}", spec.kind.id()));
        tmux.sees("F1 help").keys(&["10 ?111*11", "Enter", "run", "Enter"]).sees("1221");
        tmux.keys(&["list 5-10", "Enter"]).sees("10 PRINT111*11");
        tmux.keys(&["F1"]).sees(spec.play.break_key.unwrap()).keys(&["Enter"]).sees("F1 help");
        tmux.keys(&["C-q"]).sees("Save your program?").keys(&["Enter"]).sees(".bas");
        tmux.keys(&["Enter"]).has_left_with(0);
        assert_eq!(listings_in(sandbox.path("data")), [""; 0]);
        let [name] = &listings_in(sandbox.path(""))[..] else { panic!("not one listing") };
        assert_eq!(sandbox.read(name).to_ascii_uppercase(), b"10 PRINT111*11\n");
        assert_eq!(sandbox.report(name, "--frames 1")["machine"], spec.kind.id());
    }
}

#[test]
#[ignore = "needs tmux"]
fn typed_lines_outlive_an_end_that_gives_no_chance_to_save() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(&sandbox, (80, 24), "basic coco");
    tmux.sees("OK").keys(&["10 goto 20", "Enter", "20 end", "Enter"]);
    wait_for(|| match std::fs::read_to_string(sandbox.path("data/unsaved.bas")) {
        Ok(text) if text == "10 GOTO 20\n20 END\n" => Ok(()),
        other => Err(format!("{other:?}")),
    });
    tmux.signal("KILL");
    drop(tmux);
    std::fs::remove_file(sandbox.path("socket")).unwrap();
    Tmux::open(&sandbox, (80, 24), "").sees("unsaved.bas");
}

#[test]
#[ignore = "needs tmux"]
fn two_prompts_keep_each_others_files() {
    let (one, other) = (Sandbox::new(), Sandbox::new());
    let arguments = format!("basic coco --store '{}'", one.path("s.json").display());
    let prompts = [&one, &other].map(|sandbox| Tmux::open(sandbox, (80, 24), &arguments));
    prompts.iter().for_each(|prompt| _ = prompt.sees("OK"));
    for (prompt, save) in prompts.iter().zip(["save\"one\":?6*7", "save\"two\":?6*7"]) {
        prompt.keys(&[save, "Enter"]).sees("42").keys(&["C-q"]).has_left_with(0);
    }
    let store = String::from_utf8(one.read("s.json")).unwrap();
    assert!(store.contains("ONE.BAS") && store.contains("TWO.BAS"), "{store}");
}

#[test]
#[ignore = "needs tmux"]
fn cartdata_follows_a_cart_that_is_renamed_and_converted() {
    let sandbox = Sandbox::new();
    let cart = "cartdata('n') dset(0,dget(0)+1) ::_:: cls(dget(0)==1 and 3 or 8) flip() goto _";
    sandbox.write("a.p8", cart).typein(["convert", "a.p8", "b.p8.png"]);
    for (name, colour) in [("a.p8", GREEN), ("b.p8.png", RED)] {
        Tmux::open(&sandbox, (80, 24), name).sees_colour(colour).keys(&["C-q"]).has_left_with(0);
        std::fs::remove_file(sandbox.path("socket")).unwrap();
    }
}

#[test]
#[ignore = "needs tmux"]
fn recording_onto_a_saved_game_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.report("billabong", "--frames 60 --record game.rec");
    let game = sandbox.read("game.rec");
    let tmux = Tmux::open(&sandbox, (120, 24), "billabong --record game.rec");
    tmux.sees("--force").has_left_with(2);
    assert_eq!(sandbox.read("game.rec"), game);
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_restores_the_terminal_and_keeps_typed_lines() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(&sandbox, (80, 24), "basic coco");
    tmux.sees("OK").keys(&["10 goto 10", "Enter", "?6*7", "Enter"]).sees("42").signal("TERM");
    tmux.has_left_with(0);
    assert_eq!(sandbox.read("data/unsaved.bas"), b"10 GOTO 10\n");
}

#[test]
#[ignore = "needs tmux"]
fn a_pasted_listing_is_mended_and_its_fault_is_shown_with_the_line() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(&sandbox, (80, 24), "");
    tmux.sees("Paste a listing").keys(&["\x1b[200~10 PRINT@0,“HELLO”\r20 PRINT 1/0\x1b[201~"]);
    tmux.sees("HELLO").sees("20 | PRINT 1/0").keys(&["C-d"]).sees("line 10");
    tmux.keys(&["C-q"]).has_left_with(1);
}

#[test]
#[ignore = "needs tmux"]
fn a_recording_and_cart_data_survive_a_kill_and_the_game_resumes() {
    let sandbox = Sandbox::new();
    let cart = format!("cartdata('kept') dset(0,dget(0)+1) printh(dget(0))\n{SIGNAL_CART}");
    let tmux =
        Tmux::open(sandbox.write("a.p8", cart), (80, 24), "a.p8 --record a.rec --store a.json");
    tmux.sees_colour(GREEN).keys(&["x"]).sees_colour(RED);
    wait_for(|| match sandbox.report("a.rec", "--peek 0x6000:1") {
        replay if replay["memory"]["0x6000"] == "88" && sandbox.path("a.json").exists() => Ok(()),
        replay => Err(replay.to_string()),
    });
    tmux.signal("KILL");
    drop(tmux);
    assert_eq!(sandbox.report("a.p8", "--store a.json --frames 2")["stdout"][0], "2");

    std::fs::remove_file(sandbox.path("socket")).unwrap();
    let tmux = Tmux::open(&sandbox, (120, 24), "a.rec --resume");
    tmux.sees("Paused")
        .sees_colour(RED)
        .keys(&["F2", "\x1b[<0;45;5M\x1b[<0;45;5m"])
        .sees_colour(BLUE);
    tmux.keys(&["C-q"]).has_left_with(0);
    assert_eq!(sandbox.report("a.rec", "--peek 0x6000:1")["memory"]["0x6000"], "cc");
}

#[test]
#[ignore = "needs tmux"]
fn a_picked_program_starts_with_no_question() {
    let sandbox = Sandbox::new();
    for name in ["one", "two"] {
        sandbox.write("a.bas", format!("10 CLS:PRINT\"THIS IS \";\"{}\"\n", name.to_uppercase()));
        sandbox.typein(["convert", "a.bas", &format!("{name}.cas"), "--name", name]);
    }
    sandbox.write("both.cas", [sandbox.read("one.cas"), sandbox.read("two.cas")].concat());
    Tmux::open(&sandbox, (80, 24), "both.cas --pick TWO").sees("THIS IS TWO");
}

#[test]
#[ignore = "needs tmux"]
fn a_store_that_cannot_be_written_does_not_stop_a_restart() {
    let sandbox = Sandbox::new();
    let cart = "cartdata('n') dset(0,dget(0)+1) ::_:: cls(dget(0)==1 and 3 or 8) flip() goto _";
    std::os::unix::fs::symlink("nowhere", sandbox.path("gone")).unwrap();
    let tmux = Tmux::open(sandbox.write("a.p8", cart), (160, 24), "a.p8 --store gone/a.json");
    tmux.sees_colour(GREEN).sees("cannot make gone").keys(&["C-r"]).sees_colour(RED);
}

#[test]
#[ignore = "needs tmux"]
fn saving_a_listing_says_what_its_format_leaves_out() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::open(&sandbox, (160, 24), "billabong");
    tmux.sees("F1 help").keys(&["C-s"]).sees("billabong.p8").keys(&[".lua", "Enter"]);
    tmux.sees("Saved billabong.p8.lua, but this format leaves out some of the cart's");
}
