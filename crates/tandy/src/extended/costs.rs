//! The shape of what Extended BASIC's own words cost, in processor cycles.

/// Not measured: a ROM routine that machine code calls, besides its own work.
pub(super) const ROM_CALL: u32 = 40;

typein_basic::cost_table! {
    /// The work that they do, besides each word's own cost.
    pub struct ExtendedCosts {
        /// Each statement that a false `IF` passes.
        statement_passed: u32,
        /// Assigning to `MID$` or `TIMER`.
        function_assignment: u32,
        /// Each byte of `STRING$`.
        repeated_byte: u32,
        /// Each byte of the program that `PCLEAR` moves.
        program_byte: u32,
        /// Reading the four axes.
        joystick_sample: u32,
        /// Each axis that has moved since then, which is read ten times.
        joystick_moved: u32,
        /// `PRINT USING`.
        using: u32,
        /// Each character of its format.
        using_character: u32,
        /// Each number, besides finding its digits.
        using_number: u32,
        /// Each of a number's nine digits that its field has no place for.
        using_dropped_digit: u32,
        /// The same if the number is zero.
        using_dropped_zero: u32,
        /// Each byte that `PCLS` clears.
        pcls_byte: u32,
        /// A colour among the arguments.
        colour: u32,
        /// `LINE`, besides its strokes.
        line: u32,
        /// A stroke along a row.
        level_stroke: u32,
        /// Each of its pixels.
        level_pixel: u32,
        /// A stroke down a column.
        upright_stroke: u32,
        /// Each of its pixels.
        upright_pixel: u32,
        /// Any other stroke.
        sloping_stroke: u32,
        /// Each of its pixels.
        sloping_pixel: u32,
        /// Each step along its shorter side.
        sloping_step: u32,
        /// Each row of a filled box, extra.
        box_row: u32,
        /// Each corner of a circle.
        circle_point: u32,
        /// Each pixel that `PAINT` fills.
        paint_pixel: u32,
        /// Each that it finds closed.
        paint_border: u32,
        /// Each run of pixels that it fills.
        paint_row: u32,
        /// Each row of a block that `GET` or `PUT` copies.
        block_row: u32,
        /// Each of its bytes, if it goes by bytes.
        block_byte: u32,
        /// Each bit that `GET` copies otherwise.
        get_bit: u32,
        /// Each that `PUT` does.
        put_bit: u32,
        /// Each byte of the array that `GET` first clears.
        block_cleared_byte: u32,
        /// Each character of `DRAW`'s or `PLAY`'s string.
        script_character: u32,
        /// Each digit there, extra.
        script_digit: u32,
        /// `DRAW`'s `C`, `A` or `S`.
        draw_setting: u32,
        /// Each of its moves.
        draw_move: u32,
        /// One that is relative, once a scale has been set, extra.
        draw_scaling: u32,
        /// Each right angle that it is turned by.
        draw_turn: u32,
        /// Each of `PLAY`'s notes and settings.
        play_command: u32,
    }
}
