//! Text for the pages that `gallery` and `export` write.

use typein_listing::printable;

/// Text that is safe both between tags and in a quoted attribute.
pub fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text), |text, (sign, entity)| text.replace(*sign, entity))
}
