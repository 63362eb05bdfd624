//! What the launcher and each dialog say.

use std::path::{Path, PathBuf};

use typein_machine::Kind;

use super::command::BINDINGS;
use super::{Action, Command, Item, Menu, Session};
use crate::{Game, Source, recent};

/// A dialog shows no more of a long list of repairs; `typein list` prints them all.
const MOST_REMARKS: usize = 12;

pub fn launcher<'a>(games: impl Iterator<Item = &'a &'static Game>) -> Menu {
    let play = |label: &str, source| Item::new(label, Action::Play(source));
    let mut items: Vec<Item> = games.map(|game| play(game.title, Source::Game(game))).collect();
    items.extend([
        Item::new("Open a file", Action::Do(Command::Open)),
        Item::new("Paste a listing", Action::Do(Command::Paste)),
        play("Color Computer BASIC", Source::Prompt(Kind::Coco)),
        play("Plus/4 BASIC", Source::Prompt(Kind::Plus4)),
        Item::new("Quit", Action::Do(Command::Quit)),
    ]);
    items.extend(recent::list().into_iter().map(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Item { hint: "recent".into(), ..play(&name, Source::File(path, None)) }
    }));
    Menu::new("typein", "Tiny games, played straight from their listings.", items)
}

pub fn help(session: &Session, has_window: bool) -> Menu {
    let keys = match session.source {
        Source::Game(game) => game.keys,
        _ => machine_keys(session.program().machine),
    };
    let width = keys.iter().map(|key| key.0.chars().count()).max().unwrap_or(0);
    let mut lines: Vec<String> =
        keys.iter().map(|(key, effect)| format!("{key:width$}  {effect}")).collect();
    if let Source::Game(game) = session.source {
        lines.insert(0, format!("{}\n", game.rules));
    }
    let offered = BINDINGS.iter().filter(|binding| has_window || !binding.command.needs_window());
    let mut items: Vec<Item> =
        offered.map(|binding| Item::new(binding.label, Action::Do(binding.command))).collect();
    items[0].action = Action::Close;
    Menu { columns: 2, ..Menu::new(&session.title(), &lines.join("\n"), items) }
}

fn machine_keys(machine: Kind) -> &'static [(&'static str, &'static str)] {
    match machine {
        Kind::Pico8 => &[
            ("Arrows, Z, X", "Player 1: directions, O and X (also C V and N M)"),
            ("E S D F, W, Q", "Player 2: directions, O and X"),
            ("Enter or P", "The cart's own menu"),
        ],
        Kind::Coco => &[
            ("Arrows, Space", "Those keys, and the joystick with its button"),
            ("Esc, Home", "BREAK and CLEAR"),
        ],
        Kind::Plus4 => &[
            ("Arrows, Space", "Those keys, and the joystick with its button"),
            ("Esc, Tab, Alt", "RUN/STOP, ESC and the Commodore key"),
            ("Shift+F1 to F8", "The function keys and HELP"),
        ],
    }
}

pub fn details(session: &Session) -> Menu {
    let remarks: Vec<&str> = session.remarks().collect();
    let mut text = remarks[..remarks.len().min(MOST_REMARKS)].join("\n");
    if remarks.is_empty() {
        text += "The program was loaded as it stands, with no repairs.";
    } else if remarks.len() > MOST_REMARKS {
        text += &format!("\nand {} more: `typein list` prints them", remarks.len() - MOST_REMARKS);
    }
    let choices = session.opened.choices.iter().map(|choice| {
        let source = session.source.picking(&choice.pick);
        Item::new(&format!("Run {}: {}", choice.pick, choice.summary), Action::Play(source))
    });
    let items = [Item::new("Play on", Action::Close)].into_iter().chain(choices).collect();
    Menu::new("Repairs and notes", &text, items)
}

pub fn error(title: &str, cause: &anyhow::Error) -> Menu {
    Menu::new(title, &format!("{cause:#}"), vec![Item::new("OK", Action::Close)])
}

pub fn unsaved(then: Action) -> Menu {
    let items = vec![
        Item::new("Save it", Action::AskFileName(Box::new(then.clone()))),
        Item::new("Throw it away", Action::Discard(Box::new(then))),
        Item::new("Go back", Action::Close),
    ];
    Menu::new("Save your program?", "The lines that you typed are not in a file yet.", items)
}

pub fn file_name(suggestion: &Path, then: Box<Action>) -> Menu {
    let items =
        vec![Item::new("Save", Action::SaveTyped(then)), Item::new("Go back", Action::Close)];
    let text = "The ending chooses the format: .bas is text.";
    let entry = Some(suggestion.to_string_lossy().into_owned());
    Menu { entry, ..Menu::new("Save the listing as", text, items) }
}

pub fn overwrite(path: PathBuf, then: Box<Action>) -> Menu {
    let text = format!("{} exists already.", path.display());
    let items = vec![
        Item::new("Choose another name", Action::AskFileName(then.clone())),
        Item::new("Replace it", Action::SaveOver(path, then)),
    ];
    Menu::new("Replace the file?", &text, items)
}
