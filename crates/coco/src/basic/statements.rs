//! Which handler each statement has.

use typein_basic::{Error, Result, Stop};

use super::files::{data, programs, records};
use super::{
    Basic, code, costs, edit, errors, files, flow, graphics, music, print, prompt, screen, system,
};
use crate::address;
use crate::tokens::{FUNCTION_PREFIX, function, token};

#[inline]
pub fn run(basic: &mut Basic, code: u8) -> Result<()> {
    basic.spend(costs::statement(code));
    match code {
        token::FOR => basic.for_(),
        token::NEXT => basic.next(costs::NEXT),
        token::IF => flow::if_(basic),
        token::GO => flow::go(basic),
        token::ON => flow::on(basic),
        token::RETURN => basic.return_(),
        token::REM | token::APOSTROPHE | token::ELSE => {
            basic.skip_line();
            Ok(())
        }
        token::DATA => {
            basic.skip_statement();
            Ok(())
        }
        token::END => basic.stop(Stop::End),
        token::STOP => basic.stop(Stop::Break),
        token::CONT => basic.cont(),
        token::RUN => flow::run(basic),

        token::LET => basic.let_(),
        token::DIM => basic.dim(),
        token::READ => basic.read(),
        token::RESTORE => {
            basic.restore();
            Ok(())
        }
        token::DEF if basic.peek() == FUNCTION_PREFIX => code::def_usr(basic),
        token::DEF => basic.def_fn(),
        FUNCTION_PREFIX => assign_to_function(basic),
        token::CLEAR => system::clear(basic),
        token::POKE => system::poke(basic),
        token::EXEC => code::exec(basic),

        token::PRINT => print::print(basic),
        token::INPUT if basic.peek() == b'#' => data::input(basic),
        token::INPUT => basic.input(),
        token::LINE if basic.accept(token::INPUT) => match basic.peek() {
            b'#' => data::line_input(basic),
            _ => prompt::line_input(basic),
        },
        token::CLS => screen::cls(basic),
        token::SET => screen::set(basic),
        token::RESET => screen::reset(basic),
        token::SOUND => music::sound(basic),
        token::PLAY => music::play(basic),

        token::PMODE => graphics::pmode(basic),
        token::SCREEN => graphics::screen(basic),
        token::COLOR => graphics::color(basic),
        token::PCLS => graphics::pcls(basic),
        token::PCLEAR => graphics::pclear(basic),
        token::PCOPY => graphics::pcopy(basic),
        token::PSET => graphics::pset(basic, address::FOREGROUND),
        token::PRESET => graphics::pset(basic, address::BACKGROUND),
        token::LINE => graphics::line(basic),
        token::CIRCLE => graphics::circle(basic),
        token::PAINT => graphics::paint(basic),
        token::DRAW => graphics::draw(basic),
        token::GET if basic.peek() == b'#' => records::get(basic),
        token::PUT if basic.peek() == b'#' => records::put(basic),
        token::GET => graphics::get(basic),
        token::PUT => graphics::put(basic),

        token::LIST => prompt::list(basic, print::SCREEN),
        token::LLIST => prompt::list(basic, print::PRINTER),
        token::NEW => prompt::new(basic),
        token::DEL => prompt::del(basic),
        token::RENUM => prompt::renum(basic),
        token::EDIT => edit::edit(basic),
        token::TRON | token::TROFF => {
            basic.ram[address::TRACING] = u8::from(code == token::TRON);
            Ok(())
        }

        token::OPEN => data::open(basic),
        token::CLOSE => data::close(basic),
        token::WRITE => data::write(basic),
        token::FIELD => records::field(basic),
        token::LSET | token::RSET => records::justify(basic, code),
        token::CLOAD => programs::load(basic, files::Medium::Tape),
        token::LOAD => programs::load(basic, files::Medium::Disk),
        token::CSAVE => programs::save(basic, files::Medium::Tape),
        token::SAVE => programs::save(basic, files::Medium::Disk),
        token::MERGE => programs::merge(basic),
        token::SKIPF => files::skipf(basic),
        token::DIR => files::dir(basic),
        token::KILL => files::kill(basic),
        token::RENAME => files::rename(basic),
        token::COPY => files::copy(basic),
        token::FILES => files::files(basic),
        token::UNLOAD => files::drive(basic).and_then(|()| files::close_all(basic)),
        token::DRIVE => files::drive(basic),
        token::MOTOR | token::AUDIO | token::VERIFY => files::switch(basic),
        token::DLOAD => Err(basic.refuse("DLOAD needs a serial line")),

        token::WIDTH => screen::width(basic),
        token::PALETTE => screen::palette(basic),
        // These choose a CoCo 3's standard colours, which are the only ones here.
        token::RGB | token::CMP => Ok(()),
        _ => Err(errors::unknown_statement(basic, code)),
    }
}

/// `MID$(..)=` and `TIMER=`.
fn assign_to_function(basic: &mut Basic) -> Result<()> {
    basic.spend(costs::FUNCTION_ASSIGNMENT);
    match basic.take() {
        function::MID => basic.mid_assign(),
        function::TIMER => {
            basic.expect(token::EQUAL)?;
            let ticks = basic.address()?;
            basic.set_word(address::TIMER, ticks);
            Ok(())
        }
        _ => Err(Error::Syntax),
    }
}
