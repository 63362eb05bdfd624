//! One type that is any of the machines.

use typein_machine::{
    Activity, BadResumePoint, Boot, Input, Kind, Machine, Member, Output, Pause, Picture, Program,
    Progress, ResumePoint, Status, Store, TextScreen, Tiles, Trace, Usage, Variable,
};

use crate::{Family, Spec, specs};

/// Makes everything that has a case for each machine from one list.
macro_rules! machines {
    ($($kind:ident: $machine:ty, $module:ident, $family:ident;)*) => {
        #[derive(Clone)]
        enum Model {
            $($kind(Box<$machine>),)*
        }

        /// What a [`Console`]'s sound synthesis remembers between frames.
        #[derive(Default)]
        pub struct Synth {
            $($module: <$machine as Machine>::Synth,)*
        }

        /// The description of a machine.
        pub fn spec(kind: Kind) -> &'static Spec {
            match kind {
                $(Kind::$kind => &specs::$module::SPEC,)*
                _ => unreachable!("a test checks that every kind is listed"),
            }
        }

        impl Family {
            /// The family that a machine belongs to.
            pub fn of(kind: Kind) -> Family {
                match kind {
                    $(Kind::$kind => Family::$family,)*
                    _ => unreachable!("a test checks that every kind is listed"),
                }
            }
        }

        impl Model {
            fn new(program: &Program, boot: &Boot) -> Model {
                match program.machine {
                    $(Kind::$kind if Family::$family.is_linked() => {
                        Model::$kind(Box::new(Machine::new(program, boot)))
                    })*
                    _ => not_linked(),
                }
            }

            fn kind(&self) -> Kind {
                match self {
                    $(Model::$kind(_) => Kind::$kind,)*
                }
            }

            fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
                match self {
                    $(Model::$kind(machine) if Family::$family.is_linked() => {
                        machine.synthesise(&mut synth.$module, samples)
                    })*
                    _ => not_linked(),
                }
            }
        }

        macro_rules! on_any {
            ($model:expr, $each:ident => $call:expr) => {
                match $model {
                    $(Model::$kind($each) if Family::$family.is_linked() => $call,)*
                    _ => not_linked(),
                }
            };
        }
    };
}

machines! {
    Pico8: typein_pico8::Pico8, pico8, Pico8;
    Coco: typein_coco::Coco, coco, Tandy;
    Plus4: typein_plus4::Plus4, plus4, Commodore;
    C64: typein_c64::C64, c64, Commodore;
    Vic20: typein_vic20::Vic20, vic20, Commodore;
    Mc10: typein_mc10::Mc10, mc10, Tandy;
    Dragon: typein_dragon::Dragon, dragon, Tandy;
}

#[cold]
fn not_linked() -> ! {
    unreachable!("a build with only some families asks `Family::is_linked` before it starts one")
}

/// Whichever machine a program is for.
pub struct Console(Model);

impl Clone for Console {
    /// A derived one would be compiled again in every crate that uses it.
    #[inline(never)]
    fn clone(&self) -> Self {
        Console(self.0.clone())
    }
}

impl Console {
    /// Which machine it is.
    pub fn kind(&self) -> Kind {
        self.0.kind()
    }

    /// Whether further frames would change nothing. A stopped cart has no prompt to go on at.
    pub fn is_halted(&self) -> bool {
        Machine::is_halted(self)
    }
}

impl Machine for Console {
    type Synth = Synth;

    fn new(program: &Program, boot: &Boot) -> Self {
        Console(Model::new(program, boot))
    }

    fn begin_frame(&mut self, input: &Input) {
        on_any!(&mut self.0, machine => machine.begin_frame(input));
    }

    fn resume(&mut self, pause: Pause<'_>) -> Progress {
        on_any!(&mut self.0, machine => machine.resume(pause))
    }

    fn status(&self) -> &Status {
        on_any!(&self.0, machine => machine.status())
    }

    fn picture(&self) -> Picture {
        on_any!(&self.0, machine => machine.picture())
    }

    fn text_screen(&self) -> Option<TextScreen> {
        on_any!(&self.0, machine => machine.text_screen())
    }

    fn synthesise(&self, synth: &mut Synth, samples: &mut Vec<i16>) {
        self.0.synthesise(synth, samples);
    }

    fn output(&self) -> &[Output] {
        on_any!(&self.0, machine => machine.output())
    }

    fn peek(&self, address: u16) -> u8 {
        on_any!(&self.0, machine => machine.peek(address))
    }

    fn ram(&self) -> &[u8] {
        on_any!(&self.0, machine => machine.ram())
    }

    fn store(&self) -> &Store {
        on_any!(&self.0, machine => machine.store())
    }

    fn program(&self) -> Program {
        on_any!(&self.0, machine => machine.program())
    }

    fn at_prompt(&self) -> bool {
        on_any!(&self.0, machine => machine.at_prompt())
    }

    fn is_taking_line(&self) -> bool {
        on_any!(&self.0, machine => machine.is_taking_line())
    }

    fn wanted_cart(&self) -> Option<&str> {
        on_any!(&self.0, machine => machine.wanted_cart())
    }

    fn resume_point(&self) -> Option<ResumePoint> {
        on_any!(&self.0, machine => machine.resume_point())
    }

    fn restore(&mut self, point: &ResumePoint) -> Result<(), BadResumePoint> {
        on_any!(&mut self.0, machine => machine.restore(point))
    }

    fn is_halted(&self) -> bool {
        on_any!(&self.0, machine => machine.is_halted())
    }

    fn footprint(&self) -> usize {
        on_any!(&self.0, machine => machine.footprint())
    }

    fn current_line(&self) -> Option<u32> {
        on_any!(&self.0, machine => machine.current_line())
    }

    fn variables(&self) -> Vec<Variable> {
        on_any!(&self.0, machine => machine.variables())
    }

    fn members(&self, path: &[String], most: usize) -> Vec<Member> {
        on_any!(&self.0, machine => machine.members(path, most))
    }

    fn activities(&self) -> Vec<Activity> {
        on_any!(&self.0, machine => machine.activities())
    }

    fn usage(&self) -> Usage {
        on_any!(&self.0, machine => machine.usage())
    }

    fn tiles(&self) -> Vec<Tiles> {
        on_any!(&self.0, machine => machine.tiles())
    }

    fn evaluate(&self, expression: &[u8]) -> Result<String, String> {
        on_any!(&self.0, machine => machine.evaluate(expression))
    }

    fn change(&mut self, statements: &[u8]) -> Result<String, String> {
        on_any!(&mut self.0, machine => machine.change(statements))
    }

    fn start_trace(&mut self) {
        on_any!(&mut self.0, machine => machine.start_trace());
    }

    fn trace(&self) -> Option<&Trace> {
        on_any!(&self.0, machine => machine.trace())
    }
}
