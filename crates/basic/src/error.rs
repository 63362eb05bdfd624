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
    /// The statement gives way for another reason, which [`Basic`](crate::Basic) has noted: it
    /// ends the program, is refused, or waits for machine code. Pass it on untouched.
    Interrupted,
}

impl Error {
    /// The error in plain words, unless it is a dialect's own.
    pub fn explanation(self) -> Option<&'static str> {
        Some(match self {
            Error::NextWithoutFor => "NEXT without FOR: no loop is open for this NEXT",
            Error::Syntax => "syntax error: BASIC cannot read this statement; look for a typo",
            Error::ReturnWithoutGosub => "RETURN without GOSUB: there is nowhere to return to",
            Error::OutOfData => "out of data: READ has used up every DATA item",
            Error::IllegalQuantity => "illegal argument: a value is outside the range allowed",
            Error::Overflow => "overflow: a number is larger than 1.7E+38",
            Error::OutOfMemory => {
                "out of memory: the program and its arrays are too large, or too many GOSUBs, \
                 loops or brackets are open"
            }
            Error::UndefinedLine => "undefined line: the program has no line with that number",
            Error::BadSubscript => {
                "bad subscript: an index is past the array's bounds, which are 0 to 10 without DIM"
            }
            Error::Redimensioned => "array redimensioned: DIM met an array that already exists",
            Error::DivisionByZero => "division by zero",
            Error::IllegalDirect => "illegal direct: this statement works only in a program",
            Error::TypeMismatch => {
                "type mismatch: a string stands where a number is wanted, or the reverse"
            }
            Error::OutOfStringSpace => "out of string space: CLEAR n reserves n bytes for strings",
            Error::StringTooLong => "string too long: a string holds at most 255 characters",
            Error::FormulaTooComplex => "string formula too complex: split it into several steps",
            Error::CannotContinue => "cannot continue: the program failed, changed or never ran",
            Error::UndefinedFunction => "undefined function: FN is used before its DEF has run",
            Error::FileData => "bad file data: the file holds text where a number is wanted",
            Error::Dialect(_) | Error::Interrupted => return None,
        })
    }
}
