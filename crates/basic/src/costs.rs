/// What the shared code charges, in the dialect's own unit of time. A keyword's own cost is not
/// here: the dialect charges that as it dispatches.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// Each space skipped.
    pub space: u32,
    /// Each byte passed over without being run, and the one that ends the run of them.
    pub byte_passed: u32,
    /// Any jump to a line.
    pub jump: u32,
    /// Each digit of a line number.
    pub line_digit: u32,
    /// Each line passed in the search for one.
    pub line_passed: u32,
    /// `GOSUB`, besides its jump.
    pub gosub: u32,
    /// Looking up a simple variable or a function.
    pub scalar: u32,
    /// Each simple variable passed in that search.
    pub older_scalar: u32,
    /// Looking up an array.
    pub array: u32,
    /// Each array passed in that search.
    pub older_array: u32,
    /// Each subscript.
    pub subscript: u32,
    /// Each byte of a new array.
    pub array_byte: u32,
    /// Each letter or digit of a name after the first.
    pub name_character: u32,
    /// A name's `$` or `%`.
    pub name_suffix: u32,
    /// Taking the value of a numeric variable or element.
    pub read_number: u32,
    /// Taking the value of a string variable or element.
    pub read_string: u32,
    /// A pair of brackets, other than a function's.
    pub brackets: u32,
    /// Calling an `FN`.
    pub fn_call: u32,
    /// A number with no digits.
    pub lone_point: u32,
    /// A number's first digit.
    pub first_digit: u32,
    /// Each further digit, while all before it were zeros.
    pub leading_zero: u32,
    /// Each other digit.
    pub further_digit: u32,
    /// Each digit after the point, extra.
    pub decimal_place: u32,
    /// A string literal.
    pub literal: u32,
    /// Each of its characters.
    pub literal_character: u32,
    /// `+`.
    pub add: u32,
    /// `-`.
    pub subtract: u32,
    /// A minus sign.
    pub negate: u32,
    /// `*`.
    pub multiply: u32,
    /// Each mantissa byte of `*`'s right operand that is not zero.
    pub multiply_byte: u32,
    /// `/`.
    pub divide: u32,
    /// `^`.
    pub power: u32,
    /// Comparing numbers.
    pub compare_numbers: u32,
    /// Comparing strings.
    pub compare_strings: u32,
    /// `AND`.
    pub and: u32,
    /// `OR`.
    pub or: u32,
    /// `NOT`.
    pub not: u32,
    /// Joining strings.
    pub join: u32,
    /// Each byte of a string that is joined, cut or copied.
    pub string_byte: u32,
    /// Assigning a string.
    pub assign_string: u32,
    /// Assigning one that another variable holds, extra.
    pub copy_string: u32,
    /// Each value that `PRINT` prints.
    pub print_item: u32,
    /// Turning a number into text.
    pub number_text: u32,
    /// Turning one other than zero into text, extra.
    pub nonzero_text: u32,
    /// Each power of ten that it is scaled by on the way.
    pub text_scaling: u32,
    /// Each character of that text.
    pub text_character: u32,
    /// Each item that `READ` takes, besides its number or literal.
    pub data_item: u32,
}
