//! `typein export`

mod archive;
mod base85;
mod content;
mod page;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use serde_json::{Value, json};
use typein_desktop::{Boundary, Game, Opened, Outputs, Source};
use typein_listing::Options;
use typein_machine::{Boot, Program};

use crate::Outcome;
use crate::games::GAMES;
use crate::output::ForceArgs;
use crate::program::{BootArgs, LoadingArgs, tell_remarks};
use crate::terminal_text::tell;
pub use content::{GameContent, carts_named_by};
pub use page::{Pages, may_replace, shared_files};

/// Make one web page that plays a program, or a site with an editor
#[derive(Args)]
#[command(after_help = "\
Examples:
  typein export billabong -o billabong.html
  typein export snake.bas -o index.html --title Snake --credit 'Free to share.'
  typein export --playground -o site")]
pub struct ExportArgs {
    /// A built-in game, a file, a recording, IMAGE:NAME, or - for standard input
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "playground")]
    program: Option<std::ffi::OsString>,
    /// The page or .zip to write, - for standard output, or the playground's folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Write the playground: the built-in games, an editor and share links
    #[arg(long, conflicts_with_all = ["program", "Details", "BootArgs", "LoadingArgs"])]
    playground: bool,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    details: Details,
    #[command(flatten)]
    boot: BootArgs,
    #[command(flatten)]
    loading: LoadingArgs,
}

#[derive(Args, Clone)]
struct Details {
    /// The page's title [default: the program's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Who made it, for the footer
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
    /// How it is played, for the help
    #[arg(long, value_name = "TEXT")]
    about: Option<String>,
    /// What players' browsers keep its saved data under [default: made from the file's path]
    #[arg(long, value_name = "NAME")]
    store_key: Option<String>,
}

impl ExportArgs {
    pub fn execute(self) -> Result<Outcome> {
        let pages = Pages::new()?;
        let mut outputs = Outputs::new(self.force.force);
        match &self.program {
            Some(program) => {
                let source = Source::from_argument(program, GAMES)?;
                let page =
                    self.game_page(&pages, &source, &self.loading.options(), &mut outputs)?;
                if self.output == Path::new("-") {
                    std::io::stdout().write_all(page.as_bytes())?;
                } else {
                    write(&[(self.output.clone(), page)], &outputs)?;
                }
            }
            None => self.write_playground(&pages, &mut outputs)?,
        }
        Ok(Outcome::Success)
    }

    fn game_page(
        &self,
        pages: &Pages,
        source: &Source,
        options: &Options,
        outputs: &mut Outputs,
    ) -> Result<String> {
        let opened = source.open(options)?;
        tell_remarks(&opened);
        self.boot.check(opened.program.machine)?;
        let neighbours = carts_named_by(&opened.program, source, &Boundary::NONE);
        for part in [&opened].into_iter().chain(neighbours.values()) {
            outputs.protect_opened(part);
            tell_files_from_outside(part, source);
        }
        neighbours
            .keys()
            .for_each(|name| tell(&format!("note: the page also holds the cart {name}")));
        if opened.recording.is_some() && self.boot.seed.is_some() {
            bail!("a recording has its own seed: leave out --seed");
        }
        let usual = GameContent::new(&opened, source, &neighbours, self.boot.boot())?;
        let Details { title, credit, about, store_key } = self.details.clone();
        Ok(pages.game(&GameContent {
            title: title.unwrap_or(usual.title),
            credit: credit.unwrap_or(usual.credit),
            rules: about.unwrap_or(usual.rules),
            store_key: store_key.unwrap_or(usual.store_key),
            ..usual
        }))
    }

    fn write_playground(&self, pages: &Pages, outputs: &mut Outputs) -> Result<()> {
        let folder = &self.output;
        let index = pages.playground(&GAMES.iter().map(built_in).collect());
        let mut files = vec![
            (folder.join("index.html"), index),
            (folder.join("game-page.js"), pages.game_page_script()),
        ];
        for game in GAMES {
            let page = self.game_page(pages, &Source::Game(game), &Options::default(), outputs)?;
            files.push((folder.join(format!("{}.html", game.id)), page));
        }
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        write(&files, outputs)
    }
}

/// One page that plays a program which has no file.
pub fn page_of(program: Arc<Program>) -> Result<String> {
    let store_key = format!("{}/{}", program.machine.id(), program.name);
    let source = Source::Bytes(program.code.as_slice().into(), None);
    let game = GameContent::of_program(program, &source, Boot::default())?;
    Ok(Pages::new()?.game(&GameContent { store_key, ..game }))
}

/// Writes every page, or none if one would replace something else, such as the program.
fn write(files: &[(PathBuf, String)], outputs: &Outputs) -> Result<()> {
    let is_own = |old: &[u8]| may_replace(archive::only_page(old).as_deref().unwrap_or(old));
    files.iter().try_for_each(|(path, _)| outputs.check(path, is_own))?;
    for (path, page) in files {
        let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        let bytes = if is_zip { archive::zipped(page) } else { page.clone().into_bytes() };
        outputs.write(path, &bytes, is_own)?;
        tell(&format!("wrote {} ({} kB)", path.display(), bytes.len().div_ceil(1000)));
    }
    Ok(())
}

/// A page is for publishing, so its author must know of all in it that is not from the cart's folder.
fn tell_files_from_outside(part: &Opened, first: &Source) {
    let Some(cart) = first.path() else { return };
    let folder = Boundary::around([cart.with_file_name(".").as_path()]);
    for path in part.included.iter().filter(|path| !folder.holds(path)) {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        tell(&format!("note: the page holds {}, from outside the cart's folder", real.display()));
    }
}

fn built_in(game: &Game) -> Value {
    json!({
        "id": game.id,
        "machine": game.machine.id(),
        "title": game.title,
        "credit": game.credit,
        "rules": game.rules,
        "keys": game.keys,
        "text": game.listing,
    })
}
