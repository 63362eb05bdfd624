//! Which handler each statement has.

use typein_basic::{Error, Result};
use typein_machine::Revision;

use super::files::{data, devices, disk, programs, records};
use super::model::{Basic, Extended, ExtendedModel};
use super::script::Script;
use super::task::{Task, start};
use super::{address, code, edit, flow, graphics, music, patches, using};
use crate::basic::files::Medium;
use crate::basic::{ForModel, Model, print, screen, statements};
use crate::tokens::{FUNCTION_PREFIX, function, token};

#[inline]
pub fn run<E: ExtendedModel>(basic: &mut Basic<E>, code: u8) -> Result<()> {
    let word = Extended::<E>::WORDS.statement(code);
    basic.spend(basic.costs().statements.of(word));
    match word {
        token::IF => flow::if_(basic),
        token::GO => flow::go(basic),
        token::ON => flow::on(basic),
        token::RUN if basic.peek() == b'"' => E::run_file(basic),
        token::DEF if basic.peek() == FUNCTION_PREFIX => code::def_usr(basic),
        token::DEF => basic.def_fn(),
        FUNCTION_PREFIX => assign_to_function(basic),
        token::EXEC => code::exec(basic).map(|call| start(basic, Task::Code(call))),

        token::PRINT => print(basic),
        token::INPUT if basic.peek() == b'#' => data::input(basic),
        token::INPUT => basic.input(),
        token::LINE if basic.accept_word(token::INPUT) => match basic.peek() {
            b'#' => data::line_input(basic),
            _ => data::ask_for_line(basic),
        },
        token::SOUND => music::sound(basic).map(|note| start(basic, Task::Sound(note))),
        token::PLAY => Script::read(basic).map(|script| start(basic, Task::Play(script))),

        token::PMODE => graphics::pmode(basic),
        token::SCREEN => graphics::screen(basic),
        token::COLOR => graphics::color(basic),
        token::PCLS => graphics::pcls(basic),
        token::PCLEAR => graphics::pclear(basic),
        token::PCOPY => graphics::pcopy(basic),
        token::PSET => graphics::pset(basic, address::FOREGROUND),
        token::PRESET => graphics::pset(basic, address::BACKGROUND),
        token::LINE => {
            graphics::line(basic).map(|sides| start_any(basic, sides.map(Task::Strokes)))
        }
        token::CIRCLE => graphics::circle(basic).map(|sides| start(basic, Task::Strokes(sides))),
        token::PAINT => {
            graphics::paint(basic).map(|flood| start_any(basic, flood.map(Task::Paint)))
        }
        token::DRAW => graphics::draw(basic).map(|moves| start(basic, Task::Draw(moves))),
        token::GET if basic.peek() == b'#' => records::get(basic),
        token::PUT if basic.peek() == b'#' => records::put(basic),
        token::GET => graphics::get(basic),
        token::PUT => graphics::put(basic),

        token::DEL if basic.at_end() => Err(Error::IllegalQuantity),
        token::DEL => basic.delete_lines(),
        token::RENUM => renum(basic),
        token::EDIT => edit::edit(basic).map(|editor| start(basic, Task::Edit(Box::new(editor)))),
        token::TRON | token::TROFF => {
            basic.ram[address::TRACING] = u8::from(word == token::TRON);
            Ok(())
        }

        token::OPEN => data::open(basic),
        token::CLOSE => data::close(basic),
        token::CLOAD => programs::load(basic, Medium::Tape),
        token::CSAVE => programs::save(basic, Medium::Tape),
        token::MOTOR | token::AUDIO => disk::switch(basic),
        token::DLOAD => Err(basic.refuse("DLOAD needs a serial line")),
        _ if code >= E::KEYWORDS.statements.first_disk => match patches::added_table(basic) {
            Some(_) => Err(Error::Syntax),
            None => E::statement(basic, code),
        },
        _ => statements::run(basic, word),
    }
}

fn start_any(basic: &mut Basic<impl ExtendedModel>, task: Option<Task>) {
    if let Some(task) = task {
        start(basic, task);
    }
}

fn print(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    if basic.accept(b'@') {
        if !print::at(basic)? {
            return expect_item(basic);
        }
    } else if basic.peek() == b'#' {
        devices::redirect(basic)?;
        if basic.at_end() && basic.ram[basic.place().address().wrapping_sub(1)] == b',' {
            expect_item(basic)?;
        }
    }
    if basic.accept_word(token::USING) {
        using::print_using(basic)?;
        print::select_screen(basic);
        return Ok(());
    }
    basic.print_list()
}

/// For a list that ends at the comma after `@` or `#`. The ROM's test for `USING` spoils its test
/// for the statement's end.
fn expect_item(basic: &Basic<impl ExtendedModel>) -> Result<()> {
    if basic.revision == Revision::First { Ok(()) } else { Err(Error::Syntax) }
}

/// `MID$(..)=` and `TIMER=`.
fn assign_to_function<E: ExtendedModel>(basic: &mut Basic<E>) -> Result<()> {
    basic.spend(basic.costs().extended.function_assignment);
    match Extended::<E>::WORDS.function(basic.take()) {
        function::MID => basic.mid_assign(),
        function::TIMER => {
            basic.expect_word(token::EQUAL)?;
            let ticks = basic.address()?;
            basic.set_word(address::TIMER, ticks);
            Ok(())
        }
        _ => Err(Error::Syntax),
    }
}

/// `RENUM [first][,from][,step]`.
fn renum(basic: &mut Basic<impl ExtendedModel>) -> Result<()> {
    let first = basic.optional(Basic::line_number)?.unwrap_or(10);
    let from = basic.then_optional(Basic::line_number)?.unwrap_or(0);
    let step = basic.then_optional(Basic::line_number)?.unwrap_or(10);
    basic.expect_end()?;
    for missing in basic.renumber(first, from, step)? {
        screen::print(basic, &format!("UL {} IN {}\r", missing.target, missing.line));
    }
    Err(basic.finish())
}
