//! The drive's status line.

/// What the drive says of its last operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    number: u8,
    /// What follows its words: a count of files, or a track and a sector.
    pub(super) figures: [u8; 2],
}

macro_rules! reports {
    ($($name:ident $number:literal $words:literal)*) => {
        impl Report {
            $(pub(super) const $name: Report = Report { number: $number, figures: [0; 2] };)*
        }

        fn words(number: u8) -> Option<&'static str> {
            match number {
                $($number => Some($words),)*
                _ => None,
            }
        }
    };
}

reports! {
    OK 0 " OK"
    SCRATCHED 1 " FILES SCRATCHED"
    BAD_COMMAND 31 "SYNTAX ERROR"
    BAD_NAME 33 "SYNTAX ERROR"
    NO_RECORD 50 " RECORD NOT PRESENT"
    LONG_RECORD 51 "OVERFLOW IN RECORD"
    LONG_FILE 52 " FILE TOO LARGE"
    NOT_FOUND 62 " FILE NOT FOUND"
    EXISTS 63 "FILE EXISTS"
    OTHER_TYPE 64 " FILE TYPE MISMATCH"
    BLOCK_IN_USE 65 "NO BLOCK"
    NO_SUCH_BLOCK 66 "ILLEGAL TRACK OR SECTOR"
    NO_CHANNEL 70 "NO CHANNEL"
    FULL 72 "DISK FULL"
}

impl Report {
    /// The report with this number, if the drive has one.
    pub(super) fn numbered(number: u8, figures: [u8; 2]) -> Option<Report> {
        words(number).map(|_| Report { number, figures })
    }

    pub(super) fn with(self, figures: [u8; 2]) -> Report {
        Report { figures, ..self }
    }

    /// Its number, as `DS` gives it.
    pub fn number(self) -> u8 {
        self.number
    }

    /// The status line, as `DS$` gives it.
    pub fn text(self) -> Vec<u8> {
        let Report { number, figures: [first, second] } = self;
        let words = words(number).unwrap_or_default();
        format!("{number:02},{words},{first:02},{second:02}").into_bytes()
    }

    /// What to tell someone whose save has failed. A real drive only blinks its light, and ours
    /// has none.
    pub fn complaint(self) -> Option<Vec<u8>> {
        match self {
            Report::OK => None,
            Report::EXISTS => Some(b"FILE EXISTS: PUT @0: BEFORE THE NAME".to_vec()),
            _ => Some(self.text()),
        }
    }
}
