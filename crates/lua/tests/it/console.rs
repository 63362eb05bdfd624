//! A small host for the tests.

use typein_lua::{Builtin, Call, Flow, Host, Number, Stop, SyntaxError, Value, Vm};
use typein_machine::{Fault, Pause};

/// More cycles than any test needs.
pub const PLENTY: u64 = 200_000_000;

const NAMES: [&str; 10] =
    ["say", "expect", "collect", "flip", "spell", "keep", "clock", "refuse", "survey", "text"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Console {
    /// What `say` and `spell` have written.
    pub said: Vec<String>,
    /// The clock at each built-in.
    pub times: Vec<u64>,
    pub expectations: usize,
    spelt: usize,
}

fn join(call: &Call<'_>, first: usize) -> String {
    let words = (first..call.count())
        .map(|index| String::from_utf8_lossy(&call.text(call.arg(index))).into_owned());
    words.collect::<Vec<_>>().join(" ")
}

impl Host for Console {
    fn call(&mut self, id: u16, call: &mut Call<'_>) -> Result<Flow, String> {
        self.times.push(call.cycles());
        match NAMES[usize::from(id)] {
            "say" => self.said.push(join(call, 0)),
            "expect" => {
                let (expected, found) = (call.text(call.arg(0)), join(call, 1));
                if *expected != *found.as_bytes() {
                    return Err(format!(
                        "expected {:?}, found {found:?}",
                        String::from_utf8_lossy(&expected)
                    ));
                }
                self.expectations += 1;
            }
            "collect" => {
                call.collect();
                call.push(Number::from_bits(call.heap_bytes() as i32 * 64));
            }
            "flip" => {
                call.push(true);
                return Ok(Flow::Suspend);
            }
            "spell" => {
                if let Some(&letter) = call.text(call.arg(0)).get(self.spelt) {
                    self.said.push(char::from(letter).into());
                    self.spelt += 1;
                    return Ok(Flow::Again);
                }
                call.push(std::mem::take(&mut self.spelt) as i32);
            }
            "keep" => call.set_root(call.int(0) as usize, call.arg(1)),
            "clock" => call.charge(call.int(0) as u32),
            "survey" => {
                let keys: Vec<Value> =
                    call.entries(call.arg(0)).into_iter().map(|(key, _)| key).collect();
                let keys = call.new_list(&keys);
                call.push(keys);
                call.collect();
                call.push(call.len(call.arg(0)) as i32);
                call.push(call.get(call.arg(0), call.arg(1)));
                call.push(call.optional_number(2).map_or(Value::NIL, Value::from));
            }
            "refuse" => return Err("refused".into()),
            "text" => {
                let text = join(call, 0);
                let text = call.new_string(text.as_bytes());
                call.push(text);
            }
            name => unreachable!("{name}"),
        }
        Ok(Flow::Return)
    }

    fn peek(&self, address: u16) -> u8 {
        address as u8
    }
}

pub fn compile(source: impl AsRef<[u8]>) -> Result<Vm, SyntaxError> {
    let builtins: Vec<_> =
        NAMES.into_iter().zip(0..).map(|(name, id)| Builtin::new(name, id).taking_text()).collect();
    Vm::new(source.as_ref(), &builtins)
}

/// A compiled program and its host.
#[derive(Clone)]
pub struct Rig {
    pub vm: Vm,
    pub console: Console,
}

impl Rig {
    pub fn new(source: &str) -> Self {
        Rig { vm: compile(source).unwrap(), console: Console::default() }
    }

    pub fn run_for(&mut self, cycles: u64, pause: Pause<'_>) -> Stop {
        self.vm.run(&mut self.console, self.vm.cycles() + cycles, pause)
    }

    pub fn run(&mut self) -> Stop {
        self.run_for(PLENTY, Pause::Never)
    }

    /// Runs to the end of the newest call, which must come without a stop.
    pub fn finish(&mut self) -> Value {
        match self.run() {
            Stop::Returned(value) => value,
            stop => panic!("{stop:?}"),
        }
    }

    pub fn fail(&mut self) -> Fault {
        match self.run() {
            Stop::Failed(fault) => fault,
            stop => panic!("{stop:?}"),
        }
    }
}
