//! Plays a web export from its script, or from the page beside it.

use typein_machine::Program;
use typein_pico8::cart::{rom, web_export};

use super::{cart_files, may_be_on_network};
use crate::editions::stem;
use crate::report::Report;
use crate::request::{Code, Request};
use crate::{Format, LoadError, LoadErrorKind};

/// How many of a page's scripts are looked into.
const MAX_SCRIPTS: usize = 8;

/// The cart that an export starts with, or the one of its others that is wanted. Any other file
/// gives nothing.
pub(crate) fn load(
    bytes: &[u8],
    request: &Request<'_>,
    report: &mut Report,
) -> Result<Option<Program>, LoadError> {
    let text = String::from_utf8_lossy(bytes);
    let Some(script) = script(&text, request, report)? else { return Ok(None) };
    if request.expects == Some(Code::Basic) {
        let why = format!("this is a {} cart. Leave out --machine", super::NAME);
        return Err(LoadErrorKind::WrongMachine.because(why));
    }
    let damaged = |cause| LoadErrorKind::Damaged.because(cause);
    let carts = web_export::read(&script).map_err(damaged)?;
    let named = |name: &str| {
        let is_named =
            |file: &str| cart_files(stem_of_cart(name)).any(|it| it.eq_ignore_ascii_case(file));
        carts.iter().find(|(file, _)| is_named(file))
    };
    let picked = match request.options.pick.as_deref().filter(|pick| *pick != "1") {
        Some(pick) => named(pick).ok_or_else(|| {
            let names: Vec<&str> = carts.iter().map(|(file, _)| stem(file)).collect();
            let why =
                format!("the export has no cart called {pick}. It holds {}", names.join(", "));
            LoadErrorKind::NoSuchPick.because(why)
        })?,
        None => &carts[0],
    };
    let wanted = request.wanted_cart.and_then(named);
    let (file, bytes) = wanted.unwrap_or(picked);
    let mut program = rom::read(bytes).map_err(damaged)?;
    program.name = crate::printable(stem(file));
    (report.format, report.has_wanted_cart) = (Format::P8Rom, wanted.is_some());
    Ok(Some(program))
}

/// A cart calls another by the name that it had before the export.
fn stem_of_cart(name: &str) -> &str {
    if name.contains(".p8") { stem(name) } else { name }
}

fn script(
    text: &str,
    request: &Request<'_>,
    report: &mut Report,
) -> Result<Option<String>, LoadError> {
    if web_export::is_script(text) {
        return Ok(Some(text.to_owned()));
    }
    let near = web_export::scripts_of(text).filter(|path| !may_be_on_network(path));
    let paths: Vec<&str> = near.take(MAX_SCRIPTS).collect();
    for &path in &paths {
        let Some(Ok(bytes)) = request.neighbours.map(|read| read(path)) else { continue };
        let script = String::from_utf8_lossy(&bytes);
        if web_export::is_script(&script) {
            report.included.push(path.to_owned());
            return Ok(Some(script.into_owned()));
        }
    }
    match paths.last().filter(|_| text.contains("p8_run_cart")) {
        Some(path) => Err(LoadErrorKind::NoProgram.because(format!(
            "this page is a web export, whose cart is in {path}. Save that file beside it, or open it"
        ))),
        None => Ok(None),
    }
}
