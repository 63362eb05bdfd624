//! Writes a program for people: long forms, one statement a line, indented, with its comments.

use typein_lua::syntax::{
    Arguments, Block, Expr, ExprKind, Field, Function, Lexer, Name, Span, Statement, StatementKind,
    SuffixKind, TokenKind, UnaryOp,
};

const INDENT: &[u8] = b"  ";
/// Deeper blocks are indented no further.
const MAX_INDENT: usize = 32;
/// A table whose source is longer gets lines of its own.
const MAX_INLINE_TABLE: usize = 60;
/// Where a list of literals is wrapped.
const WRAP_COLUMN: usize = 72;

pub(super) fn lay_out(source: &[u8], program: &Block) -> Vec<u8> {
    let tokens = Lexer::new(source).map_while(Result::ok);
    let mut comments: Vec<Span> =
        tokens.filter(|token| token.kind == TokenKind::Comment).map(|token| token.span).collect();
    comments.reverse();
    let mut writer = Writer {
        source,
        comments,
        out: Vec::new(),
        line_start: 0,
        depth: 0,
        done: 0,
        is_first: true,
    };
    writer.statements(program);
    writer.comments_before(source.len());
    if !writer.out.is_empty() {
        writer.put("\n");
    }
    writer.out
}

struct Writer<'a> {
    source: &'a [u8],
    /// Those not yet written, the next one last.
    comments: Vec<Span>,
    out: Vec<u8>,
    line_start: usize,
    depth: usize,
    /// How much of the source has been written.
    done: usize,
    /// Whether the current block is still empty.
    is_first: bool,
}

impl Writer<'_> {
    fn put(&mut self, text: impl AsRef<[u8]>) {
        let text = text.as_ref();
        // Two minus signs would start a comment, and two square brackets a string.
        if matches!(
            (self.out.last(), text.first()),
            (Some(b'-'), Some(b'-')) | (Some(b'['), Some(b'['))
        ) {
            self.out.push(b' ');
        }
        self.out.extend_from_slice(text);
    }

    fn new_line(&mut self) {
        if !self.out.is_empty() {
            self.out.push(b'\n');
        }
        self.line_start = self.out.len();
        self.out.extend(INDENT.repeat(self.depth.min(MAX_INDENT)));
    }

    /// The source between what has been written and `offset`.
    fn gap(&self, offset: usize) -> &[u8] {
        self.source.get(self.done..offset).unwrap_or_default()
    }

    /// Starts the line of what is at `offset`, after a blank one if the source has that.
    fn start_item(&mut self, offset: usize, stands_apart: bool) {
        let space = self.gap(offset).iter().rev().take_while(|byte| byte.is_ascii_whitespace());
        let follows_blank = space.filter(|&&byte| byte == b'\n').count() > 1;
        if !std::mem::take(&mut self.is_first) && (follows_blank || stands_apart) {
            self.put("\n");
        }
        self.new_line();
    }

    fn comment(&mut self, span: Span) {
        self.put(span.text(self.source).trim_ascii_end());
        self.done = self.done.max(span.end);
        self.comments.pop();
    }

    /// Writes them on lines of their own, and says whether there were any.
    fn comments_before(&mut self, offset: usize) -> bool {
        let count = self.comments.len();
        while let Some(&span) = self.comments.last().filter(|span| span.start < offset) {
            self.start_item(span.start, false);
            self.comment(span);
        }
        self.comments.len() < count
    }

    /// The next comment, if nothing but `filler` lies before it.
    fn adjacent_comment(&self, filler: &[u8]) -> Option<Span> {
        let is_adjacent =
            |span: &Span| self.gap(span.start).iter().all(|byte| filler.contains(byte));
        self.comments.last().copied().filter(is_adjacent)
    }

    /// Ends an item that reaches to `end` in the source, with the comment on its line.
    fn end_item(&mut self, end: usize) -> bool {
        self.done = self.done.max(end);
        let comment = self.adjacent_comment(b" \t;,");
        if let Some(span) = comment {
            self.put(" ");
            self.comment(span);
        }
        comment.is_some()
    }

    /// Writes lines one level deeper, then starts the line that closes them.
    fn indented(&mut self, takes_comments: bool, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        self.is_first = true;
        write(self);
        while let Some(span) = self.adjacent_comment(b" \t\r\n;,").filter(|_| takes_comments) {
            self.comments_before(span.end);
        }
        self.depth -= 1;
        self.is_first = false;
        self.new_line();
    }

    fn block(&mut self, opener: &str, block: &Block, is_short: bool) {
        self.put(opener);
        self.indented(!is_short, |this| this.statements(block));
    }

    fn statements(&mut self, block: &Block) {
        let mut follows_function = false;
        for (at, Statement { kind, span }) in block.statements.iter().enumerate() {
            let is_function = matches!(
                kind,
                StatementKind::Function { .. } | StatementKind::LocalFunction { .. }
            );
            let is_commented = self.comments_before(span.start);
            self.start_item(span.start, (is_function || follows_function) && !is_commented);
            follows_function = is_function;
            // A bracket would call whatever the statement before ends with.
            if at > 0 && self.source[span.start] == b'(' {
                self.put(";");
            }
            self.statement(kind);
            self.end_item(span.end);
        }
    }

    fn separated<T>(&mut self, items: &[T], separator: &str, write: impl Fn(&mut Self, &T)) {
        for (at, item) in items.iter().enumerate() {
            if at > 0 {
                self.put(separator);
            }
            write(self, item);
        }
    }

    fn names(&mut self, before: &str, names: &[Name], separator: &str) {
        self.put(before);
        self.separated(names, separator, |this, name| this.put(&name.text));
    }

    fn name(&mut self, before: &str, name: &Name) {
        self.put(before);
        self.put(&name.text);
    }

    /// Writes nothing for an empty list.
    fn list(&mut self, before: &str, values: &[Expr]) {
        if !values.is_empty() {
            self.put(before);
            self.separated(values, ", ", Self::expr);
        }
    }

    fn value(&mut self, before: &str, value: &Expr) {
        self.put(before);
        self.expr(value);
    }

    fn condition(&mut self, before: &str, condition: &Expr) {
        match &condition.kind {
            ExprKind::Paren(inner) => self.value(before, inner),
            _ => self.value(before, condition),
        }
    }

    fn statement(&mut self, kind: &StatementKind) {
        match kind {
            StatementKind::Assign { targets, values } => {
                self.list("", targets);
                self.list(" = ", values);
            }
            StatementKind::Compound { target, op, value } => {
                self.expr(target);
                self.value(&format!(" {}= ", op.text()), value);
            }
            StatementKind::Call(call) => self.expr(call),
            StatementKind::Local { names, values } => {
                self.names("local ", names, ", ");
                self.list(" = ", values);
            }
            StatementKind::LocalCompound { name, op, value } => {
                self.name("local ", name);
                self.name(" = ", name);
                self.value(&format!(" {} (", op.text()), value);
                self.put(")");
            }
            StatementKind::Function { path, method, function } => {
                self.names("function ", path, ".");
                method.iter().for_each(|method| self.name(":", method));
                self.function(function);
            }
            StatementKind::LocalFunction { name, function } => {
                self.name("local function ", name);
                self.function(function);
            }
            StatementKind::If { branches, otherwise, short } => {
                for (at, branch) in branches.iter().enumerate() {
                    self.condition(if at == 0 { "if " } else { "elseif " }, &branch.condition);
                    self.block(" then", &branch.body, *short);
                }
                otherwise.iter().for_each(|body| self.block("else", body, *short));
                self.put("end");
            }
            StatementKind::While { condition, body, short } => {
                self.condition("while ", condition);
                self.block(" do", body, *short);
                self.put("end");
            }
            StatementKind::Repeat { body, condition } => {
                self.block("repeat", body, false);
                self.condition("until ", condition);
            }
            StatementKind::NumericFor { variable, start, limit, step, body } => {
                self.name("for ", variable);
                self.value(" = ", start);
                [limit].into_iter().chain(step).for_each(|bound| self.value(", ", bound));
                self.block(" do", body, false);
                self.put("end");
            }
            StatementKind::GenericFor { names, values, body } => {
                self.names("for ", names, ", ");
                self.list(" in ", values);
                self.block(" do", body, false);
                self.put("end");
            }
            StatementKind::Do(body) => {
                self.block("do", body, false);
                self.put("end");
            }
            StatementKind::Return(values) => {
                self.put("return");
                self.list(" ", values);
            }
            StatementKind::Break => self.put("break"),
            StatementKind::Goto(label) => self.name("goto ", label),
            StatementKind::Label(label) => {
                self.name("::", label);
                self.put("::");
            }
        }
    }

    fn function(&mut self, function: &Function) {
        self.names("(", &function.parameters, ", ");
        if function.variadic {
            self.put(if function.parameters.is_empty() { "..." } else { ", ..." });
        }
        self.put(")");
        self.indented(false, |this| {
            this.statements(&function.body);
            this.comments_before(function.end.start);
        });
        self.put("end");
    }

    fn arguments(&mut self, values: &[Expr]) {
        self.put("(");
        self.list("", values);
        self.put(")");
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Function(function) => {
                self.put("function");
                self.function(function);
            }
            ExprKind::Table(fields) => self.table(fields, expr.span),
            ExprKind::Paren(inner) => self.arguments(std::slice::from_ref(inner)),
            ExprKind::Unary(UnaryOp::Not, operand) => self.value("not ", operand),
            ExprKind::Unary(op, operand) => self.value(op.text(), operand),
            ExprKind::Binary(first, operations) => {
                self.expr(first);
                for operation in operations {
                    self.put([b" ", operation.span.text(self.source), b" "].concat());
                    self.expr(&operation.operand);
                }
            }
            ExprKind::Chain(first, suffixes) => {
                self.expr(first);
                suffixes.iter().for_each(|suffix| self.suffix(&suffix.kind));
            }
            ExprKind::Print(values) => {
                self.put("print");
                self.arguments(values);
            }
            _ => self.put(expr.span.text(self.source)),
        }
    }

    fn suffix(&mut self, suffix: &SuffixKind) {
        match suffix {
            SuffixKind::Field(name) => self.name(".", name),
            SuffixKind::Index(key) => {
                self.value("[", key);
                self.put("]");
            }
            SuffixKind::Call(Arguments { values, .. }) => self.arguments(values),
            SuffixKind::Method(name, Arguments { values, .. }) => {
                self.name(":", name);
                self.arguments(values);
            }
        }
    }

    fn field(&mut self, field: &Field) {
        match field {
            Field::Positional(value) => self.expr(value),
            Field::Named(name, value) => {
                self.put(&name.text);
                self.value(" = ", value);
            }
            Field::Keyed(key, value) => {
                self.value("[", key);
                self.value("] = ", value);
            }
        }
    }

    fn table(&mut self, fields: &[Field], span: Span) {
        let has_comment = self.comments.last().is_some_and(|comment| comment.start < span.end);
        let has_function =
            fields.iter().any(|it| matches!(parts(it).1.kind, ExprKind::Function(_)));
        self.put("{");
        if fields.is_empty()
            || !(has_comment || has_function || span.end - span.start > MAX_INLINE_TABLE)
        {
            self.separated(fields, ", ", Self::field);
            return self.put("}");
        }
        self.indented(true, |this| {
            let mut line_is_open = false;
            for field in fields {
                let (start, value) = parts(field);
                let is_small = matches!(field, Field::Positional(_))
                    && matches!(
                        value.kind,
                        ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Unary(..)
                    );
                let is_commented = this.comments_before(start);
                if line_is_open
                    && is_small
                    && !is_commented
                    && this.out.len() - this.line_start < WRAP_COLUMN
                {
                    this.put(" ");
                } else {
                    this.start_item(start, false);
                }
                this.field(field);
                this.put(",");
                line_is_open = !this.end_item(value.span.end) && is_small;
            }
        });
        self.put("}");
    }
}

/// Where a field starts, and its value.
fn parts(field: &Field) -> (usize, &Expr) {
    match field {
        Field::Positional(value) => (value.span.start, value),
        Field::Named(name, value) => (name.span.start, value),
        Field::Keyed(key, value) => (key.span.start, value),
    }
}
