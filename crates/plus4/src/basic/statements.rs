//! Which handler each statement's keyword has.

use typein_basic::{Error, Jump, Result, Stop};

use super::{
    control, costs, disk, graphics, hardware, input, loading, printing, prompt, sound, stopping,
};
use crate::system::Basic;
use crate::{errors, tokens};

#[inline]
pub fn run(basic: &mut Basic, token: u8) -> Result<()> {
    match token {
        tokens::LET => basic.let_(),
        tokens::DIM => basic.dim(),
        tokens::DEF => basic.def_fn(),
        tokens::MID => basic.mid_assign(),
        tokens::READ => basic.read(),
        tokens::RESTORE => control::restore(basic),
        tokens::CLR => basic.expect_end().map(|()| basic.clear()),
        tokens::DATA => {
            basic.skip_statement();
            Ok(())
        }
        tokens::REM | tokens::ELSE => {
            basic.skip_line();
            Ok(())
        }

        tokens::IF => control::if_(basic),
        tokens::FOR => basic.for_(),
        tokens::NEXT => basic.next(costs::NEXT),
        tokens::DO => control::do_(basic),
        tokens::LOOP => control::loop_(basic),
        tokens::EXIT => control::exit(basic),
        tokens::GOTO => basic.goto(),
        tokens::GO => basic.expect(tokens::TO).and_then(|()| basic.goto()),
        tokens::GOSUB => basic.gosub(),
        tokens::RETURN => basic.return_(),
        tokens::ON => basic.on(|basic| match basic.take() {
            tokens::GOTO => Ok(Jump::Goto),
            tokens::GOSUB => Ok(Jump::Gosub),
            _ => Err(Error::Syntax),
        }),
        tokens::RUN => basic.run(),
        tokens::END => basic.stop(Stop::End),
        tokens::STOP => basic.stop(Stop::Break),
        tokens::CONT => basic.cont(),
        tokens::TRAP => stopping::trap(basic),
        tokens::RESUME => stopping::resume(basic),
        tokens::TRON | tokens::TROFF => {
            basic.devices.handling.is_tracing = token == tokens::TRON;
            Ok(())
        }

        tokens::PRINT => basic.print_list(),
        tokens::PRINT_FILE | tokens::CMD => printing::print_to_file(basic),
        tokens::PUDEF => printing::pudef(basic),
        tokens::INPUT => basic.input(),
        tokens::INPUT_FILE => input::input_from_file(basic),
        tokens::GET => input::get(basic),
        tokens::KEY => input::key(basic),

        tokens::POKE => hardware::poke(basic),
        tokens::WAIT => hardware::wait(basic),
        tokens::SYS => hardware::sys(basic),
        tokens::SOUND => sound::sound(basic),
        tokens::VOL => sound::vol(basic),
        tokens::MONITOR => Err(errors::NO_MONITOR),

        tokens::COLOR => graphics::color(basic),
        tokens::CHAR => graphics::char(basic),
        tokens::SCNCLR => graphics::scnclr(basic),
        tokens::GRAPHIC => graphics::graphic(basic),
        tokens::SCALE => graphics::scale(basic),
        tokens::LOCATE => graphics::locate(basic),
        tokens::DRAW => graphics::draw(basic),
        tokens::BOX => graphics::box_(basic),
        tokens::CIRCLE => graphics::circle(basic),
        tokens::PAINT => graphics::paint(basic),
        tokens::SSHAPE => graphics::sshape(basic),
        tokens::GSHAPE => graphics::gshape(basic),

        tokens::OPEN => loading::open(basic),
        tokens::CLOSE => loading::close(basic),
        tokens::LOAD | tokens::VERIFY | tokens::SAVE => loading::statement(basic, token),
        tokens::DIRECTORY..=tokens::BACKUP => disk::statement(basic, token),

        tokens::NEW => basic.new_program(),
        tokens::LIST => prompt::list(basic),
        tokens::HELP => prompt::help(basic),
        tokens::AUTO => prompt::auto(basic),
        tokens::DELETE => prompt::delete(basic),
        tokens::RENUMBER => prompt::renumber(basic),
        _ => Err(Error::Syntax),
    }
}
