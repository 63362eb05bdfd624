//! The lexer, the parser, and the compiler's own errors and limits.

use typein_lua::Number;
use typein_lua::syntax::{BinaryOp, ExprKind, Lexer, StatementKind, TokenKind, parse};

use crate::console::{Rig, compile};

fn spellings(source: &str) -> Vec<&str> {
    Lexer::new(source.as_bytes())
        .map(|token| token.unwrap().span)
        .map(|span| &source[span.start..span.end])
        .collect()
}

#[test]
fn tokens_end_where_they_cannot_go_on() {
    assert_eq!(
        spellings("q=7e1=0b=0x1for 1.5.."),
        ["q", "=", "7", "e1", "=", "0", "b", "=", "0x1f", "or", "1.5", ".."]
    );
    assert_eq!(
        spellings("a>>>=b<<>c~=d..=...::"),
        ["a", ">>>=", "b", "<<>", "c", "~=", "d", "..=", "...", "::"]
    );
    assert_eq!(
        spellings("a--[=[]]\n]=]b//c\nd--[e"),
        ["a", "--[=[]]\n]=]", "b", "//c", "d", "--[e"]
    );
}

#[test]
fn tokens_know_their_values_and_lines() {
    let tokens: Vec<_> = Lexer::new(b"\x92!=[[\n\n]].5\n'\\^'").map(Result::unwrap).collect();
    let found: Vec<_> =
        tokens.into_iter().map(|token| (token.kind, token.span.line, token.after_break)).collect();
    let expected = [
        (TokenKind::Name, 1, false),
        (TokenKind::Operator(BinaryOp::NotEqual), 1, false),
        (TokenKind::String(vec![b'\n']), 1, false),
        (TokenKind::Number(Number::from_bits(0x8000)), 3, false),
        (TokenKind::String(vec![6]), 4, true),
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_tree_keeps_short_forms_and_flattens_chains() {
    let block = parse(b"while(a)b()c()\n?a*b+c*d-e").unwrap();
    assert!(
        matches!(&block.statements[0].kind, StatementKind::While { short: true, body, .. } if body.statements.len() == 2)
    );
    let StatementKind::Call(call) = &block.statements[1].kind else { panic!("{block:?}") };
    let ExprKind::Print(arguments) = &call.kind else { panic!("{call:?}") };
    let ExprKind::Binary(_, operations) = &arguments[0].kind else { panic!("{arguments:?}") };
    assert_eq!(
        operations.iter().map(|operation| operation.op.text()).collect::<Vec<_>>(),
        ["*", "+", "-"]
    );
}

#[test]
fn errors_give_their_place_and_whether_more_text_could_help() {
    for (source, message, line, offset, unfinished) in [
        ("x=", "unexpected symbol at the end of the program", 1, 2, true),
        (
            "do\nx=1",
            "'end' expected (to close 'do' in line 1) at the end of the program",
            2,
            6,
            true,
        ),
        ("x=[[a", "unfinished long string", 1, 2, true),
        ("x='a\n'", "unfinished string", 1, 2, false),
        ("x='\\q'", "invalid escape sequence '\\q'", 1, 2, false),
        ("x='\\256'", "invalid escape sequence '\\256'", 1, 2, false),
        ("\nhello world", "'=' expected near 'world'", 2, 7, false),
        ("if(a)\nb()", "'then' expected near 'b'", 2, 6, false),
        ("if(a)b()\nelse c()", "unexpected symbol near 'else'", 2, 9, false),
        ("return 1 x=2", "'return' must end its block near 'x'", 1, 9, false),
        ("x=`", "unexpected symbol near '`'", 1, 2, false),
        ("break", "'break' is not inside a loop", 1, 0, false),
        ("do ::a:: end goto a", "no visible label 'a' for goto", 1, 13, false),
        ("::a::::a::", "label 'a' is already defined", 1, 7, false),
        ("goto a local x ::a:: x=1", "'goto a' jumps into the scope of local 'x'", 1, 15, false),
        (
            "function f() return ... end",
            "cannot use '...' outside a variadic function",
            1,
            20,
            false,
        ),
    ] {
        let error = compile(source).unwrap_err();
        assert_eq!(
            (error.message.as_str(), error.line, error.offset, error.unfinished),
            (message, line, offset, unfinished)
        );
    }
}

/// Runs `test` on a stack of the size that a browser gives.
fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn deep_nesting_is_an_error_and_never_overflows() {
    on_a_small_stack(|| {
        for (start, open, middle, close) in [
            ("x=", "(", "1", ")"),
            ("x=", "{a=", "1", "}"),
            ("x=", "not ", "a", ""),
            ("x=", "a^", "a", ""),
            ("x=", "a..", "a", ""),
            ("x=", "f(", "1", ")"),
            ("x=", "a[", "1", "]"),
            ("x=", "?", "1", ""),
            ("x=", "(", "a", "<b and c or d)"),
            ("", "do ", "", "end "),
            ("", "if(a)", "x=1", ""),
            ("", "function f() ", "", "end "),
        ] {
            let nest =
                |depth| format!("{start}{}{middle}{}", open.repeat(depth), close.repeat(depth));
            assert!(compile(nest(190)).is_ok(), "{open}");
            assert!(compile(nest(5000)).unwrap_err().message.contains("200 deep"), "{open}");
        }
    });
}

#[test]
fn long_chains_are_not_deep() {
    on_a_small_stack(|| {
        for (start, link, end, result) in [
            ("a=1 say(0", "+a", ")", "20000"),
            ("a=1 say(a", " and a", ")", "1"),
            ("say(a", " or a and a", ")", "[nil]"),
            ("a=true say(a", "==a", ")", "true"),
            ("a={} a.a=a say(a", ".a", "==a)", "true"),
            ("function f() return f end say(f", "()", ")", "[function]"),
            ("if a then ", "elseif a then ", "else say(1) end", "1"),
            ("say(#{", "1,", "})", "20000"),
        ] {
            let mut rig = Rig::new(&format!("{start}{}{end}", link.repeat(20_000)));
            rig.finish();
            assert_eq!(rig.console.said, [result], "{link}");
        }
    });
}

#[test]
fn too_many_locals_or_registers_are_errors() {
    assert!(compile("local a ".repeat(200)).is_ok());
    assert_eq!(
        compile("local a ".repeat(201)).unwrap_err().message,
        "more than 200 local variables"
    );
    for source in [format!("f({}1)", "1,".repeat(300)), format!("{}a=f()", "a,".repeat(300))] {
        assert_eq!(compile(source).unwrap_err().message, "function or expression is too complex");
    }
}

#[test]
fn nesting_cannot_multiply_upvalues_without_limit() {
    let names = (0..190).map(|index| format!("v{index}")).collect::<Vec<_>>().join(",");
    let nest = format!("{} return {names} {}", "function f() ".repeat(150), "end ".repeat(150));
    let program = |nests| format!("do local {names} {} end", nest.repeat(nests));
    assert!(compile(program(1)).is_ok());
    assert_eq!(compile(program(50)).unwrap_err().message, "functions use too many outer variables");
}
