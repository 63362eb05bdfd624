//! What a program does that makes it unsafe to change its text, its line numbers or its names.

use typein_language::{Access, AccessKind, Listing, Statement, Token};

use super::BasicProgram;
use super::deeds::{EDITING, loads_program};
use super::scripts::built_name_line;
use super::size::hidden_bytes;

/// For each thing that must stay as it is, the first reason.
pub(super) struct Restraints {
    pub text: Option<Reason>,
    pub numbers: Option<Reason>,
    pub names: Option<Reason>,
}

/// A line, and what it does.
#[derive(Clone, Copy)]
pub(super) struct Reason {
    pub line: u16,
    pub deed: &'static str,
}

struct Search<'a> {
    listing: &'a Listing,
    accesses: Vec<Access<'a>>,
}

impl Restraints {
    pub fn of(listing: &Listing, basic: BasicProgram<'_>) -> Restraints {
        let search = Search { listing, accesses: listing.accesses() };
        Restraints { text: search.text(basic), numbers: search.numbers(), names: search.names() }
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "line {} {}", self.line, self.deed)
    }
}

impl Search<'_> {
    fn statement(&self, deed: &'static str, test: impl Fn(&Statement) -> bool) -> Option<Reason> {
        let found = self.listing.statements().find(|(_, statement)| test(statement));
        found.map(|(line, _)| Reason { line, deed })
    }

    fn address(&self, deed: &'static str, ranges: &[(u16, u16)]) -> Option<Reason> {
        let found = self.accesses.iter().find(|access| access.is_in(ranges));
        found.map(|access| Reason { line: access.line, deed })
    }

    fn own_machine_code(&self) -> Option<Reason> {
        let deed = "runs machine code of its own";
        let call = self.accesses.iter().find(|access| access.starts_own_code);
        let call = call.map(|call| Reason { line: call.line, deed });
        call.or_else(|| self.statement(deed, |statement| statement.uses(&["USR"])))
    }

    fn text(&self, basic: BasicProgram<'_>) -> Option<Reason> {
        const SHOWING: &[&str] = &["LIST", "LLIST", "HELP", "TRON"];
        let language = self.listing.language;
        let text = basic.text_addresses(self.listing);
        let holds_code = |token: &Token| matches!(token, Token::Verbatim(text) if text.iter().any(|byte| !(32..127).contains(byte)));
        let code_in_remark = self.statement("may hold machine code in a remark", |statement| {
            statement.is_remark() && statement.0.iter().any(holds_code)
        });
        let hidden = self.statement("may use the bytes that follow the program's end", |each| {
            hidden_bytes(basic.program) > 0 && each.uses(&["SYS", "EXEC", "USR", "PEEK"])
        });
        let chains = |statement: &Statement| {
            let commas = statement.0.iter().filter(|token| **token == Token::Sign(b',')).count();
            language.behaviour.load_keeps_variables && loads_program(statement) && commas < 2
        };
        hidden
            .or(code_in_remark.filter(|_| self.own_machine_code().is_some()))
            .or(self.address("uses an address inside the program's own text", text.as_slice()))
            .or(self
                .address("uses the pointers to the program's text", language.memory.text_pointers))
            .or(self.statement("lists, edits or traces the program", |each| {
                each.uses(SHOWING) || each.uses(EDITING)
            }))
            .or(self.statement("loads another program, which must fit in this one's place", chains))
    }

    fn numbers(&self) -> Option<Reason> {
        let language = self.listing.language;
        let error_line = language.behaviour.error_line;
        let reads_error_line = |token: &Token| match token {
            Token::Name(name) => error_line.iter().any(|it| name.stem().letters == it.as_bytes()),
            _ => error_line.contains(&token.word()),
        };
        // Code can jump to a line, or restore to one, by a number that it is handed.
        let is_unknown = |access: &&Access<'_>| {
            access.kind == AccessKind::Call
                && access.address.is_some_and(|address| language.memory.routine(address).is_none())
        };
        let deed = "calls machine code that may look for a line";
        let call =
            self.accesses.iter().find(is_unknown).map(|call| Reason { line: call.line, deed });
        self.statement("computes a line number", Statement::computes_line)
            .or(self.own_machine_code())
            .or(call)
            .or(self.statement("reads the line number of an error", |statement| {
                statement.0.iter().any(reads_error_line)
            }))
            .or(self.address("reads a line number from memory", language.memory.line_numbers))
            .or(self.types_commands())
    }

    fn names(&self) -> Option<Reason> {
        let language = self.listing.language;
        // `LOADM` runs into the name after it.
        let runs_together = |statement: &Statement| {
            language.has_word("CLOAD")
                && matches!(statement.word(), "LOAD" | "CLOAD" | "SAVE" | "CSAVE")
                && matches!(statement.0.get(1), Some(Token::Name(name)) if name.letters[0] == b'M')
        };
        let deed = "may build a variable's name in a string";
        self.own_machine_code()
            .or(self.address("looks at the variables in memory", &[language.memory.array_pointers]))
            .or(built_name_line(self.listing).map(|line| Reason { line, deed }))
            .or(self.statement("has a name that cannot be told from an option", runs_together))
            .or(self.types_commands())
    }

    /// A program may print a command and fill the keyboard buffer to run it.
    fn types_commands(&self) -> Option<Reason> {
        let buffer = self.listing.language.memory.keyboard_buffer;
        self.address("fills the keyboard buffer, and so may type commands", buffer)
    }
}
