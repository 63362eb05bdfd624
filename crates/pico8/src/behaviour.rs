//! What the console does differently for older recordings.

use typein_machine::Revision;

/// Everything that a revision has changed and that a cart can notice.
#[derive(Clone, Copy)]
pub struct Behaviour {
    /// What `stat(5)` gives: 42 is 0.2.6, and 43 is 0.2.7.
    pub version: u8,
    /// The cycles for a call to `print`.
    pub print_cycles: u32,
    /// For each character.
    pub glyph_cycles: u32,
    /// For each side of its outline.
    pub outline_cycles: u32,
    /// For a character that is spelt out in the string, besides.
    pub one_off_cycles: u32,
    /// For each byte that `memset` sets.
    pub set_byte_cycles: u32,
    /// Whether a `rect` with no inside costs what `rectfill` does.
    pub fills_thin_rects: bool,
    /// Whether a line that is exactly half a pixel above or left of the screen stays off it.
    pub rounds_lines_off_screen: bool,
    /// Whether a bit of RAM can give circles an even diameter.
    pub has_even_circles: bool,
    /// Whether `\^;` and `\^,` draw characters.
    pub has_padded_one_offs: bool,
    /// Whether `\^w\^t\^=` draws stripes, and not the dots of `\^p`.
    pub has_stripes: bool,
    /// The first player's buttons in `btn()`.
    pub button_mask: u8,
    /// Whether `sfx` gives its channel.
    pub tells_channel: bool,
    /// The most notes that a pattern may last.
    pub longest_pattern: usize,
    /// Whether `trace` looks into a coroutine that it is given.
    pub traces_coroutines: bool,
    /// Whether carts that have been fetched make room for more.
    pub forgets_carts: bool,
    /// Whether the first cart is the same one when it is reached by its name.
    pub knows_first_cart: bool,
    /// Whether the editor's commands and the main loop's helpers are all defined.
    pub has_every_global: bool,
}

impl Behaviour {
    const FIRST: Behaviour = Behaviour {
        version: 42,
        print_cycles: 4,
        glyph_cycles: 28,
        outline_cycles: 14,
        one_off_cycles: 0,
        set_byte_cycles: 1,
        fills_thin_rects: false,
        rounds_lines_off_screen: false,
        has_even_circles: false,
        has_padded_one_offs: false,
        has_stripes: false,
        button_mask: 0x3f,
        tells_channel: false,
        longest_pattern: 32,
        traces_coroutines: false,
        forgets_carts: false,
        knows_first_cart: false,
        has_every_global: false,
    };

    const NEWEST: Behaviour = Behaviour {
        version: 43,
        print_cycles: 75,
        glyph_cycles: 25,
        outline_cycles: 3,
        one_off_cycles: 53,
        set_byte_cycles: 2,
        fills_thin_rects: true,
        rounds_lines_off_screen: true,
        has_even_circles: true,
        has_padded_one_offs: true,
        has_stripes: true,
        button_mask: 0x7f,
        tells_channel: true,
        longest_pattern: 127,
        traces_coroutines: true,
        forgets_carts: true,
        knows_first_cart: true,
        has_every_global: true,
    };

    pub fn of(revision: Revision) -> &'static Behaviour {
        if revision == Revision::First { &Behaviour::FIRST } else { &Behaviour::NEWEST }
    }
}

impl Default for &'static Behaviour {
    fn default() -> Self {
        &Behaviour::NEWEST
    }
}
