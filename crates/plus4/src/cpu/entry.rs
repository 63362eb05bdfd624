//! The addresses of the ROM routines that are served. Most of the kernal's are reached through its
//! table of jumps and have its names; `_BODY` marks the place that such a jump leads to.

// BASIC.
pub const COLD_START: u16 = 0x8000;
pub const WARM_START: u16 = 0x8003;
pub const READY: u16 = 0x867E;
pub const PRINT_READY: u16 = 0x8703;
pub const PRINT_TEXT_AT: u16 = 0x9088;
pub const READ_NUMBER: u16 = 0x9314;
pub const INTEGER_TO_ACCUMULATOR: u16 = 0x9471;
pub const READ_COMMA: u16 = 0x9491;
pub const ILLEGAL_QUANTITY: u16 = 0x991C;
pub const READ_BYTE: u16 = 0x9D84;
pub const READ_COMMA_AND_BYTE: u16 = 0x9DD8;
pub const READ_COMMA_AND_ADDRESS: u16 = 0x9DDE;
pub const READ_ADDRESS: u16 = 0x9DE1;
pub const ACCUMULATOR_TO_ADDRESS: u16 = 0x9DE4;
pub const PRINT_WHOLE_NUMBER: u16 = 0xA45F;

// Inside the kernal.
pub const INTERRUPT_SERVICE: u16 = 0xCE0E;
pub const FRAME_SERVICE: u16 = 0xCE42;
pub const PLOT_BODY: u16 = 0xD839;
pub const CINT_BODY: u16 = 0xD84E;
pub const CLEAR_WHOLE_SCREEN: u16 = 0xD888;
pub const CLEAR_WINDOW: u16 = 0xD88B;
pub const HOME: u16 = 0xD89A;
pub const SCNKEY_BODY: u16 = 0xDB11;
pub const READ_KEY_ROW: u16 = 0xDB70;
pub const PRINT_ON_SCREEN: u16 = 0xDC49;
pub const FULL_WINDOW: u16 = 0xDE70;
pub const GETIN_BODY: u16 = 0xEBD9;
pub const CHROUT_BODY: u16 = 0xEC4B;
pub const STOP_BODY: u16 = 0xF265;
pub const RESET_BODY: u16 = 0xF2A4;
pub const PRIMM_BODY: u16 = 0xFBD8;
pub const END_BANKED_INTERRUPT: u16 = 0xFCBE;
/// Pulls Y, X and A, and returns from the interrupt.
pub const END_INTERRUPT: u16 = 0xFCC3;

// The table of jumps.
/// Prints the text that follows the call.
pub const PRIMM: u16 = 0xFF4F;
pub const CINT: u16 = 0xFF81;
pub const IOINIT: u16 = 0xFF84;
pub const RESTOR: u16 = 0xFF8A;
pub const SETMSG: u16 = 0xFF90;
pub const SCNKEY: u16 = 0xFF9F;
pub const READST: u16 = 0xFFB7;
pub const SETLFS: u16 = 0xFFBA;
pub const SETNAM: u16 = 0xFFBD;
pub const OPEN: u16 = 0xFFC0;
pub const CLOSE: u16 = 0xFFC3;
pub const CHKIN: u16 = 0xFFC6;
pub const CHKOUT: u16 = 0xFFC9;
pub const CLRCHN: u16 = 0xFFCC;
pub const CHRIN: u16 = 0xFFCF;
pub const CHROUT: u16 = 0xFFD2;
pub const LOAD: u16 = 0xFFD5;
pub const SAVE: u16 = 0xFFD8;
pub const SETTIM: u16 = 0xFFDB;
pub const RDTIM: u16 = 0xFFDE;
pub const STOP: u16 = 0xFFE1;
pub const GETIN: u16 = 0xFFE4;
pub const CLALL: u16 = 0xFFE7;
pub const UDTIM: u16 = 0xFFEA;
pub const SCREEN: u16 = 0xFFED;
pub const PLOT: u16 = 0xFFF0;
pub const SELECT_ROM_AND_RESET: u16 = 0xFFF6;
pub const RESET: u16 = 0xFFF9;
