//! Puts the template, styles, scripts and module together.

use anyhow::{Result, bail};
use serde_json::Value;
use typein_catalog::{Family, specs};

use super::GameContent;
use super::base85::base85;
use crate::html::{embedded_json, escaped, filled, joined_script, page_files};

/// Each module's name and zlib stream. A build without the wasm target has none.
type Modules = &'static [(&'static str, &'static [u8])];

const MODULES: Modules = include!(concat!(env!("OUT_DIR"), "/modules.rs"));
const PLAYGROUND_MODULE: &str = "web";
const SIGNATURE: &str = r#"<meta name="generator" content="typein export">"#;

const SHARED_SCRIPT: &str = "player.js";
const SHARED_STYLE: &str = "player.css";
const SHARED_SIGNATURE: &str = "/* Made by typein, for the pages beside it. */";
/// In a content security policy.
const FILES_BESIDE: &str = " 'self' file:";

const TEMPLATE: &str = page_files!("page.html");
const PLAYER_STYLE: &str = page_files!("player.css");
/// Each script comes after those that it imports.
const PLAYER_SCRIPTS: &str = page_files!(
    "dom.js",
    "storage.js",
    "core.js",
    "records.js",
    "sound.js",
    "screen.js",
    "touch.js",
    "gamepads.js",
    "help.js",
    "player.js",
    "kept-games.js",
    "steering.js",
    "commands.js",
    "input.js"
);

/// What one kind of page adds to the player.
struct Layout {
    /// What it may load scripts from.
    sources: &'static str,
    editor: &'static str,
    style: &'static str,
    scripts: &'static str,
}

const GAME: Layout = Layout { sources: "", editor: "", style: "", scripts: page_files!("game.js") };
const PLAYGROUND: Layout = Layout {
    sources: FILES_BESIDE,
    editor: page_files!("editor.html"),
    style: page_files!("playground.css"),
    scripts: page_files!(
        "worker.js",
        "rows.js",
        "meter.js",
        "undo.js",
        "editor.js",
        "drafts.js",
        "workspace.js",
        "saving.js",
        "tools.js",
        "playground.js"
    ),
};

pub struct Pages {
    modules: Modules,
    playground_module: &'static [u8],
}

impl Pages {
    pub fn new() -> Result<Self> {
        Pages::with_modules(MODULES)
    }

    fn with_modules(modules: Modules) -> Result<Self> {
        let Some(playground_module) = find_module(modules, PLAYGROUND_MODULE) else {
            bail!(
                "this typein was built without its player for browsers. Add Rust's wasm target, \
                 then install typein again, here from a copy of its source:\n\n    \
                 rustup target add wasm32-unknown-unknown\n    \
                 cargo install --locked --force --path ."
            );
        };
        Ok(Pages { modules, playground_module })
    }

    /// `TYPEIN_WASM` may have given only the playground's module, which plays games too.
    fn game_module(&self, family: Family) -> &'static [u8] {
        find_module(self.modules, family.id()).unwrap_or(self.playground_module)
    }

    /// One file that plays a game.
    pub fn game(&self, game: &GameContent) -> String {
        self.whole(&GAME, self.game_module(game.family), &game.title, &embedded_json(game))
    }

    pub fn playground(&self, content: &Value) -> String {
        let title = "typein playground";
        self.whole(&PLAYGROUND, self.playground_module, title, &embedded_json(content))
    }

    /// A script that gives the playground the halves of a cart's page, when it packs an entry.
    pub fn game_page_script(&self) -> String {
        const GAP: &str = "{{content}}";
        let console = specs().find(|spec| spec.language.is_none()).expect("a machine runs carts");
        let page = self.whole(&GAME, self.game_module(Family::of(console.kind)), "A game", GAP);
        let halves = embedded_json(&page.split_once(GAP));
        format!("{SHARED_SIGNATURE}\nglobalThis.typeinGamePage = {halves};\n")
    }

    fn whole(&self, layout: &Layout, module: &[u8], title: &str, content: &str) -> String {
        filled(TEMPLATE, |blank| match blank {
            "sources" => layout.sources.into(),
            "style" => [PLAYER_STYLE, layout.style].concat(),
            "editor" => layout.editor.into(),
            "module" => base85(module),
            "script" => format!("<script type=\"module\">\n{}</script>", layout.script()),
            _ => own_part(blank, title, content),
        })
    }

    /// A small page that plays a game with the [`shared_files`] beside it.
    pub fn linked_game(&self, game: &GameContent) -> String {
        let scripts = [&module_file(game.family), SHARED_SCRIPT];
        filled(TEMPLATE, |blank| match blank {
            "sources" => FILES_BESIDE.into(),
            "style" => format!("@import \"{SHARED_STYLE}\";\n"),
            "editor" | "module" => String::new(),
            "script" => scripts.map(|name| format!("<script src=\"{name}\"></script>")).concat(),
            _ => own_part(blank, &game.title, &embedded_json(game)),
        })
    }

    /// What is in each of the [`shared_files`]. From `file://` a page can fetch nothing and import
    /// no module, but it can run a classic script.
    pub fn shared_texts(&self) -> impl Iterator<Item = String> {
        let script = format!("\"use strict\";\n(async () => {{\n{}}})();\n", GAME.script());
        let modules = Family::ALL.map(|family| {
            let module = base85(self.game_module(family));
            format!("document.getElementById(\"module\").textContent = \"{module}\";\n")
        });
        let texts = [script, PLAYER_STYLE.into()].into_iter().chain(modules);
        texts.map(|text| format!("{SHARED_SIGNATURE}\n{text}"))
    }
}

/// The names of the files that [`Pages::linked_game`] needs beside it.
pub fn shared_files() -> impl Iterator<Item = String> {
    [SHARED_SCRIPT.into(), SHARED_STYLE.into()].into_iter().chain(Family::ALL.map(module_file))
}

fn module_file(family: Family) -> String {
    format!("player-{}.js", family.id())
}

fn find_module(modules: Modules, name: &str) -> Option<&'static [u8]> {
    modules.iter().find(|(each, _)| *each == name).map(|(_, stream)| *stream)
}

impl Layout {
    fn script(&self) -> String {
        joined_script(&[PLAYER_SCRIPTS, self.scripts].concat())
    }
}

fn own_part(blank: &str, title: &str, content: &str) -> String {
    match blank {
        "signature" => SIGNATURE.into(),
        "title" => escaped(title),
        "content" => content.into(),
        _ => unreachable!("the template has no blank called {blank}"),
    }
}

/// Whether nothing is lost by writing over a file: it is empty, or was made here.
pub fn may_replace(file: &[u8]) -> bool {
    let is_signature = |line| [SIGNATURE, SHARED_SIGNATURE].contains(&line);
    file.is_empty() || String::from_utf8_lossy(file).lines().take(10).any(is_signature)
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use typein_desktop::Source;
    use typein_machine::{Boot, Kind, Program};

    use super::*;

    const TWO_MODULES: Modules = &[("web", b"playground"), ("tandy", b"game")];

    fn game_for(machine: Kind) -> GameContent {
        let (program, source) = (Program::new(machine, Vec::new()), Source::Bytes([].into(), None));
        GameContent::of_program(program.into(), &source, Boot::default()).unwrap()
    }

    #[test]
    fn a_page_holds_its_familys_module_or_else_the_playgrounds() {
        let pages = Pages::with_modules(TWO_MODULES).unwrap();
        let holds =
            |machine, module: &[u8]| pages.game(&game_for(machine)).contains(&base85(module));
        assert!(holds(Kind::Dragon, b"game") && !holds(Kind::Dragon, b"playground"));
        assert!(holds(Kind::C64, b"playground") && !holds(Kind::C64, b"game"));
    }

    #[test]
    fn without_a_module_the_two_commands_are_given() {
        let message = Pages::with_modules(&[]).err().unwrap().to_string();
        assert!(message.contains("\n    rustup target add wasm32-unknown-unknown\n"), "{message}");
        assert!(message.contains("\n    cargo install --locked --force"), "{message}");
    }

    #[test]
    fn markup_in_a_title_or_a_program_adds_no_tag() {
        let pages = Pages::with_modules(TWO_MODULES).unwrap();
        let hostile = "</title></script><!--<b>\"'&amp;{{module}}";
        let [page, plain] = [hostile, "a"]
            .map(|title| pages.game(&GameContent { title: title.into(), ..game_for(Kind::Coco) }));
        assert_eq!(page.matches('<').count(), plain.matches('<').count());
        assert_eq!(page.matches(&base85(b"game")).count(), 1);
        let content = page.lines().find(|line| line.contains("id=\"content\"")).unwrap();
        let content = content.split(['>', '<']).skip(2).collect::<Vec<_>>().join(">");
        let content: Value = serde_json::from_str(content.trim_end_matches(">/script>")).unwrap();
        assert_eq!(content["title"], hostile);
    }

    #[test]
    fn only_an_exported_page_may_be_replaced() {
        let page = Pages::with_modules(TWO_MODULES).unwrap().playground(&json!([]));
        assert!(may_replace(page.as_bytes()));
        assert!(!may_replace(b"<!doctype html>\n<pre>10 PRINT</pre>"));
    }
}
