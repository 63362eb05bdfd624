//! `typein convert`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use typein_desktop::write_atomically;
use typein_listing::{Format, losses, save};
use typein_machine::{Boot, Input, Kind, Machine, Program};
use typein_player::Console;

use crate::Outcome;
use crate::program::ProgramArgs;
use crate::terminal_text::{print_line, tell};

/// How long a cart with no label runs before its screen becomes one.
const LABEL_FRAMES: usize = 120;

/// Write a program in another format, chosen by OUT's ending
#[derive(Args)]
#[command(after_help = "\
Endings:
  any machine      .txt .bas .lua (text)
  PICO-8           .p8 .p8.png .p8.rom .url .clip
  Color Computer   .BAS (tokenised) .asc .cas .dsk
  Plus/4           .prg .d64

Examples:
  typein convert saved-post.html game.bas
  typein convert games.dsk:MAZE maze.cas
  typein convert cart.p8 - --to url")]
pub struct ConvertArgs {
    #[command(flatten)]
    program: ProgramArgs,
    /// The file to write, or - for standard output
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// The format, as one of the endings below, whatever OUT's is
    #[arg(long, value_name = "ENDING")]
    to: Option<Format>,
    /// The program's name on a tape or a disk [default: the input's name]
    #[arg(long)]
    name: Option<String>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

impl ConvertArgs {
    pub fn execute(self) -> Result<Outcome> {
        let to_stdout = self.out == Path::new("-");
        if !to_stdout && !self.force && self.out.symlink_metadata().is_ok() {
            bail!("{} already exists: use --force to replace it", self.out.display());
        }
        let mut program = Program::clone(&self.program.open()?.program);
        let format = self.format(program.machine, to_stdout)?;
        if let Some(name) = &self.name {
            program.name.clone_from(name);
        }
        let is_pictured = matches!(format, Format::P8Png | Format::Clipboard);
        if is_pictured && program.machine == Kind::Pico8 && program.label.is_empty() {
            program.label = screen_after_a_while(&program);
        }
        let bytes = save(&program, format)?;
        if to_stdout {
            print(&bytes)?;
        } else {
            write_atomically(&self.out, &bytes)?;
        }
        losses(&program, &bytes).iter().for_each(|loss| tell(&format!("note: {loss}")));
        Ok(Outcome::Success)
    }

    fn format(&self, machine: Kind, to_stdout: bool) -> Result<Format> {
        let by_name = match Format::from_file_name(&self.out.to_string_lossy()) {
            None if to_stdout => Some(Format::Text),
            // Only the Color Computer has a tokenised .BAS.
            Some(Format::Tokenised) if machine == Kind::Plus4 => Some(Format::Text),
            format => format,
        };
        self.to.or(by_name).with_context(|| {
            let endings: Vec<&str> = Format::all_for(machine).map(Format::ending).collect();
            format!(
                "cannot tell a format from the ending of {}: for the {machine}, use .{}",
                self.out.display(),
                endings.join(", .")
            )
        })
    }
}

fn screen_after_a_while(program: &Program) -> Vec<u8> {
    let mut console = Console::new(program, &Boot::default());
    for _ in 0..LABEL_FRAMES {
        console.run_frame(&Input::default());
    }
    console.picture().pixels
}

/// A pipe gets the bytes as they are. A terminal gets only text, with nothing that it would obey.
fn print(bytes: &[u8]) -> Result<()> {
    if !std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        return Ok(std::io::stdout().write_all(bytes)?);
    }
    let text = std::str::from_utf8(bytes)
        .ok()
        .context("this format is not text: name a file, or redirect the output")?;
    Ok(print_line(text.trim_end())?)
}
