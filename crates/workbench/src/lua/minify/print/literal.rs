//! The shortest spellings of numbers and strings.

use typein_lua::Number;
use typein_lua::syntax::{BinaryOp, Keyword, Lexer};

/// A numeral, perhaps with a minus sign.
pub fn signed(number: Number) -> String {
    let plain = unsigned(number);
    let negated = format!("-{}", unsigned(-number));
    if number < Number::ZERO && negated.len() <= plain.len() { negated } else { plain }
}

/// A numeral with no sign. Those from 32768 up wrap round to the negative numbers.
fn unsigned(number: Number) -> String {
    let bits = number.to_bits().cast_unsigned();
    let (whole, fraction) = (bits >> 16, u64::from(bits & 0xffff));
    if fraction == 0 {
        return whole.to_string();
    }
    let hex = format!("0x{}.{}", format!("{whole:x}").trim_start_matches('0'), {
        format!("{fraction:04x}").trim_end_matches('0').to_owned()
    });
    // Numerals are rounded down, so the digits are rounded up. Five always suffice.
    let decimal = (1..=5).find_map(|places| {
        let scale = 10u64.pow(places as u32);
        let digits = (fraction * scale).div_ceil(0x10000);
        let text = format!("{whole}.{digits:0places$}");
        (digits * 0x10000 / scale == fraction).then(|| text.trim_start_matches('0').to_owned())
    });
    decimal.filter(|decimal| decimal.len() <= hex.len()).unwrap_or(hex)
}

/// A string in quotes. Control codes stand for themselves, but for those that files cannot hold.
pub fn quoted(text: &[u8]) -> Vec<u8> {
    let count = |quote| text.iter().filter(|&&byte| byte == quote).count();
    let quote = if count(b'\'') < count(b'"') { b'\'' } else { b'"' };
    let mut out = vec![quote];
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            0 if text.get(at + 1).is_some_and(u8::is_ascii_digit) => out.extend(b"\\000"),
            0 => out.extend(b"\\0"),
            b'\n' => out.extend(b"\\n"),
            b'\r' => out.extend(b"\\r"),
            _ if byte == quote || byte == b'\\' => out.extend([b'\\', byte]),
            _ => out.push(byte),
        }
    }
    out.push(quote);
    out
}

/// A string in long brackets, if they can hold it.
pub fn bracketed(text: &[u8]) -> Option<Vec<u8>> {
    // The last two could be taken for a section of the file and for an include.
    const UNSAFE: [&[u8]; 6] = [b"\0", b"\r", b"]]", b"[[", b"\n__", b"#include"];
    let holds = |part: &[u8]| text.windows(part.len()).any(|window| window == part);
    let fits = !UNSAFE.into_iter().any(holds) && !text.ends_with(b"]") && !text.starts_with(b"[");
    let opening: &[u8] = if text.starts_with(b"\n") { b"[[\n" } else { b"[[" };
    fits.then(|| [opening, text, b"]]"].concat())
}

/// Whether `text` can be written as a name.
pub fn is_name(text: &[u8]) -> bool {
    text.first().is_some_and(|first| !first.is_ascii_digit())
        && text.iter().all(|&byte| Lexer::is_name_byte(byte))
        && Keyword::from_text(text).is_none()
        && BinaryOp::from_text(text).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fraction_reads_back_exactly() {
        for whole in [0, 1, -1, 32767, -32768] {
            for number in (0..=0xffff).map(|fraction| Number::from_bits(whole << 16 | fraction)) {
                assert_eq!(Number::parse(signed(number).as_bytes()), Some(number));
            }
        }
    }
}
