//! Random programs must do the same after every tool.

use fastrand::Rng;

use super::costs::{assert_no_dearer, frame_costs};
use super::{behaviour, laid_out, minified};
use crate::Goal;
use crate::lua::minify::{Level, versions};

const PROGRAMS: u64 = 100;
/// Few, so that they are often shadowed and reused. They always hold numbers.
const NUMBERS: &[&str] = &["a", "b", "count", "t", "line", "x"];
/// These hold anything.
const FLAGS: &[&str] = &["on", "seen"];
const NUMERALS: &[&str] =
    &["0", "1", "2", "3", "-1", "0.5", ".25", "127", "0x10", "0b11", "1/3", "▒"];
const OPERATORS: &[&str] = &["+", "-", "+", "-", "*", "/", "\\", "%", "&", "|", "^^", "<<", ">>"];

struct Author {
    rng: Rng,
    /// The functions defined so far. Each gives a number, or nothing if marked false.
    functions: Vec<bool>,
    labels: usize,
}

impl Author {
    fn pick(&mut self, from: &[&'static str]) -> &'static str {
        from[self.rng.usize(..from.len())]
    }

    fn call(&mut self, gives_number: bool, depth: usize) -> Option<String> {
        let fit = (0..self.functions.len()).filter(|&at| self.functions[at] || !gives_number);
        let function = self.rng.choice(fit.collect::<Vec<_>>())?;
        Some(format!("f{function}({},{})", self.number(depth), self.number(depth)))
    }

    fn number(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let from = if self.rng.bool() { NUMBERS } else { NUMERALS };
            return self.pick(from).into();
        };
        let (a, b) = (self.number(depth), self.number(depth / 2));
        match self.rng.u8(..20) {
            0..=3 => format!("{a} {} {b}", self.pick(OPERATORS)),
            4..=6 => format!("{b} {} ({a})", self.pick(OPERATORS)),
            7 => format!("({}({a}))", self.pick(&["-", "~", "@"])),
            8 | 9 => format!("{}({a})", self.pick(&["flr", "rnd", "sin", "s", "peek", "abs"])),
            10 => format!("{}({a},{b})", self.pick(&["max", "min", "band", "shl", "pget"])),
            11 => format!("({} and {a} or {b})", self.condition(depth)),
            12 | 13 => self.call(true, depth).unwrap_or(a),
            14 => self.pick(&["box.left", "box['right']", "list[1]", "#list", "(-2)^2"]).into(),
            15 => format!("select('#',{a},{})", self.pick(&["unpack(list)", "(unpack(list))"])),
            _ => b,
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        match self.rng.u8(..if depth == 0 { 6 } else { 9 }) {
            0 => self.pick(FLAGS).into(),
            1 => format!(
                "{}{}",
                self.pick(FLAGS),
                self.pick(&["==nil", "!=nil", "==true", "~=false"])
            ),
            2 if self.rng.bool() => self.pick(&["true", "false", "nil"]).into(),
            2..=5 => {
                let comparison = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                format!("{} {comparison} {}", self.number(depth), self.number(0))
            }
            6 => format!("not ({})", self.condition(depth - 1)),
            _ => {
                let (a, b) = (self.condition(depth - 1), self.condition(depth - 1));
                format!("({a} {} {b})", self.pick(&["and", "or"]))
            }
        }
    }

    fn simple(&mut self) -> String {
        let (name, other) = (self.pick(NUMBERS), self.pick(NUMBERS));
        let depth = self.rng.usize(..3);
        let (a, b) = (self.number(depth), self.number(1));
        match self.rng.u8(..18) {
            0..=2 => format!("{name}={a}"),
            3 => format!("{name}{}={a}", self.pick(OPERATORS)),
            4 if name != other => format!("{name},{other}={a},{b}"),
            5 => format!("local {name}={a}"),
            6 => format!("local {name},{other}={a},{b}"),
            7 => format!("{}={}", self.pick(FLAGS), self.condition(1)),
            8 => format!("{0}={0}+{a}", self.pick(&["box.left", "box.right", "list[1]", name])),
            9 | 10 => self.call(false, 1).unwrap_or(format!("add(list,{a})")),
            11 => format!("{}({a},{b})", self.pick(&["pset", "circ", "camera"])),
            12 => format!("poke(0x4300+({a})%8,{b})"),
            13 => format!("printh({})", self.condition(1)),
            14 => format!("later=function() {name}+=1 return {other} end"),
            15 => "printh(later())".into(),
            _ => format!("printh({a})"),
        }
    }

    /// `exit` is a statement that leaves the surrounding loop or function.
    fn block(&mut self, depth: usize, exit: &str) -> String {
        let statements = self.rng.usize(1..3 + depth);
        (0..statements).map(|_| self.statement(depth, exit) + "\n").collect()
    }

    fn statement(&mut self, depth: usize, exit: &str) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.simple() };
        let (test, name) = (self.condition(1), self.pick(NUMBERS));
        self.labels += 1;
        let id = self.labels;
        match self.rng.u8(..22) {
            0 => format!("if {test} then {} end", self.block(depth, exit)),
            1 => format!(
                "if {test} then {} else {} end",
                self.block(depth, exit),
                self.block(depth, exit)
            ),
            2 => {
                let (first, other) = (self.block(depth, exit), self.condition(0));
                format!(
                    "if {test} then {first} elseif {other} then {} end",
                    self.block(depth, exit)
                )
            }
            3 => format!("if ({test}) {} else {}", self.simple(), self.simple()),
            4 => format!(
                "if {test} then {name}={} else {name}={} end",
                self.number(1),
                self.number(1)
            ),
            5 | 6 => format!("if ({test}) {exit}"),
            7 => format!(
                "for {name}=1,2,{} do {} end",
                self.pick(&["1", ".75"]),
                self.block(depth, "break")
            ),
            8 => format!("for {name} in all({{1,2}}) do {} end", self.block(depth, "break")),
            9 => {
                let body = self.block(depth, &format!("goto next{id}"));
                format!("n{id}=0 while n{id}<2 do n{id}+=1 {body} ::next{id}:: end")
            }
            10 => format!(
                "n{id}=0 repeat n{id}+=1 {} until n{id}>1 or {test}",
                self.block(depth, "break")
            ),
            11 => format!(
                "do n{id}=0 ::top{id}:: n{id}+=1 {} if(n{id}<2) goto top{id}\nend",
                self.block(depth, exit)
            ),
            12 => format!("do {} end", self.block(depth, exit)),
            13 => format!("?{},{name},9", self.number(1)),
            _ => self.simple(),
        }
    }

    fn function(&mut self) -> String {
        let gives_number = self.rng.bool();
        let exit =
            if gives_number { format!("return {}", self.number(1)) } else { "return".into() };
        let body = if self.rng.u8(..4) == 0 { String::new() } else { self.block(2, &exit) };
        let (local, first, second) =
            (self.pick(&["", "local "]), self.pick(NUMBERS), self.pick(NUMBERS));
        let at = self.functions.len();
        self.functions.push(gives_number);
        format!("{local}function f{at}({first},{second})\n{body}{exit}\nend\n")
    }

    fn definitions(&mut self) -> String {
        let mut text = "s=sin list={1,2,3} box={left=1,right=2} later=cos\n".to_owned();
        for name in NUMBERS {
            text += &format!("{}{name}={}\n", self.pick(&["", "", "local "]), self.pick(NUMERALS));
        }
        if self.rng.u8(..6) == 0 {
            text += "box.left=nil setmetatable(box,{__index=function() a+=1 return b end})\n";
        }
        for _ in 0..self.rng.u8(..4) {
            text += &self.function();
        }
        text
    }

    fn program(&mut self) -> String {
        let text = self.definitions();
        let body = self.block(3, "printh(x)") + &self.block(1, "printh(a)");
        text + &match self.rng.u8(..6) {
            0 => format!("function _init() {body} end"),
            1 => format!("turn=0 function _draw() turn+=1 if(turn>2) return\n{body} end"),
            2 => format!(
                "co=cocreate(function() {} end) coresume(co) {body} coresume(co)",
                self.block(2, "yield()")
            ),
            _ => body,
        }
    }

    /// A cart whose frames are short, so that no step's saving hides another's cost.
    fn game(&mut self) -> String {
        let text = self.definitions();
        let stir = "a=rnd(4)\\1 b=rnd(4)\\1 on=rnd{true,false,1} seen=rnd{nil,false,{}}\n";
        let depth = self.rng.usize(1..3);
        text + &match self.rng.u8(..4) {
            0 => format!("function _update60() {stir}{} end", self.statement(depth, "return")),
            1 => format!(
                "flip() while true do {stir}{}\nflip() end",
                self.statement(depth, "flip()")
            ),
            _ => format!(
                "flip() ::top:: {stir}flip() {}flip() goto top",
                self.block(depth, "flip()")
            ),
        }
    }
}

#[test]
fn no_default_step_makes_a_frame_dearer() {
    for seed in 0..PROGRAMS {
        let source = Author { rng: Rng::with_seed(seed), functions: Vec::new(), labels: 0 }.game();
        let (code, costs) = (super::from_unicode(&source), frame_costs(&source));
        let goal = [Goal::Characters, Goal::Tokens][seed as usize % 2];
        assert_eq!(frame_costs(&minified(&source, Level::Names, goal)), costs, "{source}");
        for level in [Level::Bold, Level::Tidy] {
            for version in &versions(&code, level, goal).unwrap()[2..] {
                assert_no_dearer(&source, &super::to_unicode(version));
            }
        }
    }
}

#[test]
fn every_tool_keeps_what_a_program_does() {
    let mut completed = 0;
    for seed in 0..PROGRAMS {
        let source =
            Author { rng: Rng::with_seed(seed), functions: Vec::new(), labels: 0 }.program();
        let expected = behaviour(&source);
        completed += u64::from(!expected.1);
        let goal = [Goal::Characters, Goal::TweetWeight, Goal::Tokens, Goal::Compressed]
            [seed as usize % 4];
        let layout = laid_out(&source);
        // Every version is run, even one that `minify` would pass over as longer or as invalid.
        let code = super::from_unicode(&source);
        let all = [Level::Risky, Level::Bold].map(|level| versions(&code, level, goal).unwrap());
        let all = all.iter().flatten().map(|version| super::to_unicode(version));
        for version in all.chain([minified(&layout, Level::Bold, Goal::Characters), layout]) {
            assert_eq!(behaviour(&version), expected, "seed {seed}:\n{source}\nbecame\n{version}");
        }
    }
    assert!(completed > PROGRAMS * 9 / 10, "only {completed} programs ran without an error");
}
