//! What every command may write over, and what a program may have read for it.

use crate::support::Sandbox;

fn cart(code: &str) -> String {
    format!("pico-8 cartridge\nversion 42\n__lua__\n{code}\n")
}

fn code(sandbox: &Sandbox, command: &str) -> i32 {
    sandbox.typein(command.split(' ')).code
}

/// Every way to have a file written. `OUT` stands for it.
const WRITERS: [&str; 7] = [
    "convert a.p8 OUT --to p8",
    "minify a.p8 --frames 5 -o OUT",
    "explain a.p8 -o OUT",
    "run a.p8 --frames 2 --record OUT",
    "run a.p8 --frames 2 --screenshot OUT",
    "run a.p8 --frames 2 --gif OUT",
    "run a.p8 --frames 2 --wav OUT",
];

#[test]
fn someone_s_work_is_replaced_only_by_force_and_an_input_never() {
    let sandbox = Sandbox::new();
    let (main, part, other) = (cart("#include b.lua"), "cls( 3 )", cart("-- weeks of work"));
    sandbox.write("a.p8", &main).write("b.lua", part);
    for writer in WRITERS {
        sandbox.write("other.p8", &other);
        let refused = sandbox.typein(writer.replace("OUT", "other.p8").split(' '));
        assert!(refused.code == 2 && refused.stderr.contains("--force"), "{writer}");
        assert_eq!(sandbox.read("other.p8"), other.as_bytes(), "{writer}");
        assert_eq!(code(&sandbox, &writer.replace("OUT", "other.p8 --force")), 0, "{writer}");
        assert_ne!(sandbox.read("other.p8"), other.as_bytes(), "{writer}");
        for input in ["./a.p8 --force", "b.lua --force"] {
            assert_eq!(code(&sandbox, &writer.replace("OUT", input)), 2, "{writer} {input}");
        }
    }
    assert_eq!([sandbox.read("a.p8"), sandbox.read("b.lua")], [main.as_bytes(), part.as_bytes()]);
}

#[test]
fn a_run_replaces_its_own_pictures_and_sound_but_no_cart_or_saved_game() {
    let sandbox = Sandbox::new();
    sandbox.write("a.p8", cart("::_::cls(t()*60)flip()goto _"));
    let captures = "--screenshot a.png --gif a.gif --wav a.wav";
    assert_eq!(code(&sandbox, &format!("run a.p8 --frames 4 {captures} --record a.rec")), 0);
    assert_eq!(code(&sandbox, "convert a.p8 b.p8.png"), 0);
    let files = || ["a.png", "a.gif", "a.wav", "a.rec", "b.p8.png"].map(|name| sandbox.read(name));
    let before = files();
    assert_eq!(code(&sandbox, &format!("run a.p8 --frames 9 {captures}")), 0);
    assert_eq!(code(&sandbox, "run a.p8 --frames 9 --record a.rec"), 2);
    assert_eq!(code(&sandbox, "run a.p8 --frames 9 --screenshot b.p8.png"), 2);
    let kept: Vec<bool> = before.iter().zip(files()).map(|(old, new)| *old == new).collect();
    assert_eq!(kept, [false, false, false, true, true]);
    assert_eq!(code(&sandbox, "run a.p8 --screenshot same --gif same"), 2);
}

#[test]
fn a_store_and_a_loaded_cart_are_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("a.p8", cart("cartdata'x'dset(0,1)load'b'")).write("b.p8", cart("cls()"));
    for _ in 0..2 {
        assert_eq!(code(&sandbox, "run a.p8 --store s.json --screenshot s.json --force"), 2);
        assert_eq!(code(&sandbox, "run a.p8 --store s.json --screenshot b.p8 --force"), 2);
    }
    assert!(String::from_utf8(sandbox.read("s.json")).unwrap().contains("typein-store"));
    assert_eq!(sandbox.read("b.p8"), cart("cls()").as_bytes());
}

#[cfg(unix)]
#[test]
fn a_file_given_as_standard_input_is_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.p8", cart("cls( 3 )"));
    let mut command = sandbox.command(crate::support::typein_path());
    command.args(["minify", "-", "-o", "a.p8", "--force"]);
    command.stdin(std::fs::File::open(sandbox.path("a.p8")).unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(2));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("sh");
    command.args(["-c", r#"ulimit -f 1; exec "$0" convert billabong big.p8"#]);
    let output = command.arg(crate::support::typein_path()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

/// A folder of entries, with private files beside it.
fn entries() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("in/below")).unwrap();
    for name in ["private.lua", "private.txt"] {
        sandbox.write(name, "printh'DECOY'");
    }
    sandbox.write("private.p8", cart("printh'DECOY'")).write("in/below/levels", "printh'levels'");
    sandbox
}

#[test]
fn a_cart_includes_anything_below_its_folder_and_only_code_above_it() {
    let sandbox = entries();
    let printed = |name: &str| {
        sandbox.write("in/a.p8", cart(&format!("#include {name}")));
        sandbox.typein(["run", "in/a.p8", "--frames", "2"]).stdout
    };
    assert_eq!(printed("below/levels"), "levels\n");
    assert_eq!(printed("../private.lua"), "DECOY\n");
    assert_eq!(printed("../private.txt"), "");
    #[cfg(unix)]
    for (link, target, include) in
        [("in/link.lua", "../private.txt", "link.lua"), ("in/up", "..", "up/private.txt")]
    {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
        assert_eq!(printed(include), "", "{include}");
    }
}

#[cfg(unix)]
#[test]
fn load_follows_no_link_out_of_the_cart_s_folder() {
    let sandbox = entries();
    sandbox.write("in/below/near.p8", cart("printh'near'"));
    for (link, target, printed) in [
        ("far", "../private.p8", serde_json::json!(["missing"])),
        ("alias", "below/near.p8", serde_json::json!(["near"])),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(&format!("in/{link}.p8"))).unwrap();
        sandbox.write("in/a.p8", cart(&format!("load'{link}'printh'missing'")));
        assert_eq!(sandbox.report("in/a.p8", "--frames 9")["stdout"], printed);
    }
}

#[test]
fn a_gallery_reads_nothing_outside_the_paths_given() {
    let sandbox = entries();
    sandbox.write("in/a.p8", cart("#include ../private.lua"));
    #[cfg(unix)]
    for (link, target) in [("in/link.p8", "../private.p8"), ("in/up", "..")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let page_of = |paths: &str| {
        assert_eq!(code(&sandbox, &format!("gallery {paths} -o site --frames 4")), 0);
        String::from_utf8(
            [sandbox.read("site/index.html"), sandbox.read("site/index.json")].concat(),
        )
    };
    let page = page_of("in").unwrap();
    assert!(!page.contains("DECOY") && page.contains("outside the paths"));
    assert!(page_of("in/a.p8 private.lua").unwrap().matches("DECOY").count() == 2);
}
