/// What a statement or an expression gives, unless it fails.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a statement failed. Each dialect has its own words and numbers for these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// `NEXT` found no loop.
    NextWithoutFor,
    /// The statement cannot be read.
    Syntax,
    /// `RETURN` found no `GOSUB`.
    ReturnWithoutGosub,
    /// `READ` found no more `DATA`.
    OutOfData,
    /// An argument is out of range.
    IllegalQuantity,
    /// A number is too large.
    Overflow,
    /// The program, its variables or its stack do not fit.
    OutOfMemory,
    /// There is no line of that number.
    UndefinedLine,
    /// A subscript is out of range, or there are too many or too few.
    BadSubscript,
    /// The array exists already.
    Redimensioned,
    /// A division by zero.
    DivisionByZero,
    /// The statement works only in a program.
    IllegalDirect,
    /// A string where a number is wanted, or the reverse.
    TypeMismatch,
    /// The strings do not fit.
    OutOfStringSpace,
    /// A string would pass 255 characters.
    StringTooLong,
    /// Too many strings are pending in one expression.
    FormulaTooComplex,
    /// `CONT` has nothing to go on with.
    CannotContinue,
    /// `FN` was used before its `DEF`.
    UndefinedFunction,
    /// A file holds text where a number is wanted.
    FileData,
    /// An error that only one dialect has, by a number of that dialect's choosing.
    Dialect(u8),
}
