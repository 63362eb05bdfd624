//! A program with its names resolved and its spellings forgotten.
//!
//! Variables and labels are numbers, so code can move without being captured by another scope.
//! Brackets, short forms and `function a.b()` are gone: the printer chooses them afresh.

mod lower;
mod walk;

use typein_lua::Number;
use typein_lua::syntax::{BinaryOp, UnaryOp};

pub(super) use lower::{Mention, lower};
pub(super) use walk::{
    each_expr, each_statement, height, mentions, rewrite_blocks, rewrite_exprs, rewrite_statements,
};

/// The tallest tree that is walked by recursion.
pub(super) const MAX_HEIGHT: usize = 220;

/// An index into [`Tree::variables`].
pub(super) type Var = usize;
/// An index into [`Tree::labels`].
pub(super) type Label = usize;
/// A function's number, below [`Tree::functions`].
pub(super) type FunctionId = usize;
/// The code outside every function.
pub(super) const MAIN: FunctionId = 0;

pub(super) type Block = Vec<Statement>;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    pub body: Block,
    pub variables: Vec<Variable>,
    pub labels: Vec<Vec<u8>>,
    pub functions: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    /// Empty once it is known that any name will do.
    pub name: Vec<u8>,
    pub is_local: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub action: Action,
    pub line: u32,
    /// Its key in the facts last gathered.
    pub id: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    /// Also stands for `a+=b` on a variable.
    Assign(Vec<Expr>, Vec<Expr>),
    /// `a[b]+=c`
    Update(Expr, BinaryOp, Expr),
    Call(Expr),
    /// Also stands for `local function`, whose value may mention the new variable.
    Local(Vec<Var>, Vec<Expr>),
    If(Vec<Branch>, Block),
    While(Expr, Block),
    Repeat(Block, Expr),
    For(Var, Vec<Expr>, Block),
    ForIn(Vec<Var>, Vec<Expr>, Block),
    Do(Block),
    Return(Vec<Expr>),
    Break,
    Goto(Label),
    Label(Label),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Branch {
    pub condition: Expr,
    pub body: Block,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Expr {
    #[default]
    Nil,
    Bool(bool),
    /// May be negative.
    Number(Number),
    String(Vec<u8>),
    Vararg(Results),
    Var(Var),
    Function(Box<Function>),
    Table(Vec<Field>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Function {
    pub id: FunctionId,
    pub parameters: Vec<Var>,
    pub variadic: bool,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Field {
    pub key: Option<Expr>,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Call {
    /// The function, or the object whose method is called.
    pub callee: Expr,
    pub method: Option<Vec<u8>>,
    pub arguments: Vec<Expr>,
    pub results: Results,
}

/// How many of the values of a call or of `...` are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Results {
    /// The first, so it needs brackets at the end of a list.
    First,
    /// All, so it must stay at the end of its list.
    All,
    /// It gives exactly one, and may stand anywhere.
    Single,
}

impl Tree {
    /// A new global variable.
    pub fn add_global(&mut self, name: &[u8]) -> Var {
        self.variables.push(Variable { name: name.to_vec(), is_local: false });
        self.variables.len() - 1
    }

    /// The global variable called `name`.
    pub fn global(&self, name: &[u8]) -> Option<Var> {
        self.variables.iter().position(|variable| !variable.is_local && variable.name == name)
    }
}

impl PartialEq for Statement {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action
    }
}

impl From<Action> for Statement {
    fn from(action: Action) -> Self {
        Statement { action, line: 0, id: 0 }
    }
}

impl Action {
    pub fn set(var: Var, value: Expr) -> Self {
        Action::Assign(vec![Expr::Var(var)], vec![value])
    }

    pub fn when(condition: Expr, body: Block, otherwise: Block) -> Self {
        Action::If(vec![Branch { condition, body }], otherwise)
    }

    /// The variable and value of `a=b` or `local a=b`.
    pub fn definition(&self) -> Option<(Var, &Expr)> {
        match self {
            Action::Assign(targets, values) => match (&targets[..], &values[..]) {
                ([Expr::Var(var)], [value]) => Some((*var, value)),
                _ => None,
            },
            Action::Local(vars, values) => match (&vars[..], &values[..]) {
                ([var], [value]) => Some((*var, value)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The parts of `a=a+b`, if it can be written as `a+=b`.
    pub fn as_update(&self) -> Option<(&Expr, BinaryOp, &Expr)> {
        match self.definition().filter(|_| matches!(self, Action::Assign(..)))? {
            (var, Expr::Binary(op, old, value))
                if **old == Expr::Var(var) && op.has_compound_form() =>
            {
                Some((old, *op, value))
            }
            _ => None,
        }
    }

    /// Each variable that it gives a value of its own, with that value.
    pub fn definitions(&self) -> Vec<(Var, &Expr)> {
        match self {
            Action::Assign(targets, values) => (targets.iter().zip(values))
                .filter_map(|pair| {
                    if let (Expr::Var(var), value) = pair { Some((*var, value)) } else { None }
                })
                .collect(),
            Action::Local(vars, values) => vars.iter().copied().zip(values).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether the next statement can be reached only through a label.
    pub fn never_continues(&self) -> bool {
        let stops = |block: &Block| block.last().is_some_and(|last| last.action.never_continues());
        match self {
            Action::Return(_) | Action::Break | Action::Goto(_) => true,
            Action::Do(body) => stops(body),
            Action::If(branches, otherwise) => {
                stops(otherwise) && branches.iter().all(|branch| stops(&branch.body))
            }
            Action::While(condition, body) => condition.truth() == Some(true) && !leaves_loop(body),
            Action::Repeat(body, condition) => {
                condition.truth() == Some(false) && !leaves_loop(body)
            }
            _ => false,
        }
    }

    pub fn is_loop(&self) -> bool {
        matches!(self, Action::While(..) | Action::Repeat(..) | Action::For(..) | Action::ForIn(..))
    }
}

/// Whether `block` has a `break` that belongs to a loop around it.
pub(super) fn leaves_loop(block: &[Statement]) -> bool {
    block.iter().any(|Statement { action, .. }| {
        *action == Action::Break
            || (!action.is_loop() && action.blocks().into_iter().any(|block| leaves_loop(block)))
    })
}

/// Whether one of the statements of `block` itself is a label.
pub(super) fn has_label(block: &[Statement]) -> bool {
    block.iter().any(|statement| matches!(statement.action, Action::Label(_)))
}

impl Expr {
    pub fn whole(number: i32) -> Self {
        Expr::Number(Number::from_int(number))
    }

    pub fn unary(op: UnaryOp, operand: Expr) -> Self {
        Expr::Unary(op, Box::new(operand))
    }

    pub fn binary(op: BinaryOp, left: Expr, right: Expr) -> Self {
        Expr::Binary(op, Box::new(left), Box::new(right))
    }

    pub fn call(callee: Var, arguments: Vec<Expr>, results: Results) -> Self {
        Expr::Call(Box::new(Call { callee: Expr::Var(callee), method: None, arguments, results }))
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Expr::Nil | Expr::Bool(_) | Expr::Number(_) | Expr::String(_))
    }

    /// Whether a constant counts as true.
    pub fn truth(&self) -> Option<bool> {
        self.is_constant().then_some(!matches!(self, Expr::Nil | Expr::Bool(false)))
    }

    pub fn results(&self) -> Results {
        match self {
            Expr::Call(call) => call.results,
            Expr::Vararg(results) => *results,
            _ => Results::Single,
        }
    }

    /// Changes how many values are taken from something that may give several.
    pub fn take_results(&mut self, wanted: Results) {
        let results = match self {
            Expr::Call(call) => &mut call.results,
            Expr::Vararg(results) => results,
            _ => return,
        };
        if *results != Results::Single {
            *results = wanted;
        }
    }

    /// The value of arithmetic on numerals, where the console's result is certain.
    pub fn evaluate(&self) -> Option<Number> {
        match self {
            Expr::Number(number) => Some(*number),
            Expr::Unary(UnaryOp::Negate, operand) => Some(-operand.evaluate()?),
            Expr::Unary(UnaryOp::BitNot, operand) => Some(!operand.evaluate()?),
            Expr::Binary(op, left, right) => {
                let right = right.evaluate()?;
                arithmetic(*op, left.evaluate()?, right)
            }
            _ => None,
        }
    }
}

fn arithmetic(op: BinaryOp, a: Number, b: Number) -> Option<Number> {
    let whole =
        |number: Number| u32::try_from(number.to_int()).ok().filter(|_| number.floor() == number);
    let divides = b > Number::ZERO && (a / b).abs() != Number::MAX;
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide if divides => a / b,
        BinaryOp::FloorDivide if divides => (a / b).floor(),
        BinaryOp::Modulo if b > Number::ZERO => a % b,
        BinaryOp::Power => {
            Number::from_int(i16::try_from(whole(a)?.checked_pow(whole(b)?)?).ok()?.into())
        }
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::ShiftLeft => Number::from_bits(a.to_bits().checked_shl(whole(b)?)?),
        BinaryOp::ShiftRight => Number::from_bits(a.to_bits().checked_shr(whole(b)?)?),
        _ => return None,
    })
}

/// Whether the last of `values` may stand for any number of them.
pub(super) fn spreads(values: &[Expr]) -> bool {
    values.last().is_some_and(|last| last.results() == Results::All)
}
