//! Ways through a tree.

use super::{Action, Block, Expr, FunctionId, Statement, Var};

/// Writes each accessor once, for both kinds of reference.
macro_rules! parts {
    ($operands:ident, $expressions:ident, $blocks:ident $(, $mut:tt)?) => {
        impl Expr {
            /// Its operands, in the order of their evaluation. A function has none.
            pub fn $operands(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                let mut operands: Vec<&$($mut)? Expr> = Vec::new();
                match self {
                    Expr::Unary(_, operand) => operands.push(operand),
                    Expr::Binary(_, left, right) | Expr::Index(left, right) => {
                        operands.push(left);
                        operands.push(right);
                    }
                    Expr::Call(call) => {
                        operands.push(&$($mut)? call.callee);
                        operands.extend(&$($mut)? call.arguments);
                    }
                    Expr::Table(fields) => {
                        for field in fields {
                            operands.extend(&$($mut)? field.key);
                            operands.push(&$($mut)? field.value);
                        }
                    }
                    _ => {}
                }
                operands
            }
        }

        impl Action {
            /// Its own expressions in order, without the variables that it assigns.
            pub fn $expressions(&$($mut)? self) -> Vec<&$($mut)? Expr> {
                match self {
                    Action::Assign(targets, values) => targets
                        .into_iter()
                        .filter(|target| !matches!(target, Expr::Var(_)))
                        .chain(values)
                        .collect(),
                    Action::Update(target, _, value) => vec![target, value],
                    Action::Call(expr) | Action::While(expr, _) | Action::Repeat(_, expr) => {
                        vec![expr]
                    }
                    Action::Local(_, values)
                    | Action::For(_, values, _)
                    | Action::ForIn(_, values, _)
                    | Action::Return(values) => values.into_iter().collect(),
                    Action::If(branches, _) => {
                        branches.into_iter().map(|branch| &$($mut)? branch.condition).collect()
                    }
                    _ => Vec::new(),
                }
            }

            /// Its own blocks, without the bodies of functions.
            pub fn $blocks(&$($mut)? self) -> Vec<&$($mut)? Block> {
                match self {
                    Action::If(branches, otherwise) => branches
                        .into_iter()
                        .map(|branch| &$($mut)? branch.body)
                        .chain([otherwise])
                        .collect(),
                    Action::While(_, body)
                    | Action::Repeat(body, _)
                    | Action::For(_, _, body)
                    | Action::ForIn(_, _, body)
                    | Action::Do(body) => vec![body],
                    _ => Vec::new(),
                }
            }
        }
    };
}

parts!(operands, expressions, blocks);
parts!(operands_mut, expressions_mut, blocks_mut, mut);

impl Action {
    /// The variables that it assigns or declares.
    pub fn assigned(&self) -> Vec<Var> {
        match self {
            Action::Assign(targets, _) => targets
                .iter()
                .filter_map(|target| if let Expr::Var(var) = target { Some(*var) } else { None })
                .collect(),
            Action::Local(vars, _) | Action::ForIn(vars, ..) => vars.clone(),
            Action::For(var, ..) => vec![*var],
            _ => Vec::new(),
        }
    }

    /// Visits its own expressions and all their operands.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.expressions().into_iter().for_each(|expr| expr.walk(visit));
    }
}

impl Expr {
    /// Visits it, then all its operands.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.walk(visit));
    }

    /// Visits all its operands, then it.
    pub fn rewrite(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        self.operands_mut().into_iter().for_each(|operand| operand.rewrite(visit));
        visit(self);
    }

    /// How often `var` is read or assigned in it, inside functions too.
    pub fn mentions(&self, var: Var) -> usize {
        let mut count = 0;
        self.walk(&mut |expr| match expr {
            Expr::Var(other) => count += usize::from(*other == var),
            Expr::Function(function) => {
                mentions(&function.body, &mut |other| count += usize::from(other == var));
            }
            _ => {}
        });
        count
    }

    pub fn height(&self) -> usize {
        1 + match self {
            Expr::Function(function) => height(&function.body),
            _ => self.operands().into_iter().map(Expr::height).max().unwrap_or(0),
        }
    }
}

/// How deeply statements and expressions nest in `block`.
pub fn height(block: &[Statement]) -> usize {
    let of = |Statement { action, .. }: &Statement| {
        let blocks = action.blocks().into_iter().map(|block| height(block));
        1 + blocks.chain(action.expressions().into_iter().map(Expr::height)).max().unwrap_or(0)
    };
    block.iter().map(of).max().unwrap_or(0)
}

/// Visits every statement at any depth, with the function that it is in.
pub fn each_statement<'a>(
    block: &'a [Statement],
    owner: FunctionId,
    visit: &mut dyn FnMut(&'a Statement, FunctionId),
) {
    for statement in block {
        visit(statement, owner);
        let mut functions = Vec::new();
        statement.action.walk(&mut |expr| {
            if let Expr::Function(function) = expr {
                functions.push(function);
            }
        });
        for function in functions {
            each_statement(&function.body, function.id, visit);
        }
        for inner in statement.action.blocks() {
            each_statement(inner, owner, visit);
        }
    }
}

/// Visits every expression at any depth.
pub fn each_expr<'a>(block: &'a [Statement], visit: &mut dyn FnMut(&'a Expr)) {
    each_statement(block, super::MAIN, &mut |statement, _| statement.action.walk(visit));
}

/// Visits every read, assignment and declaration of a variable at any depth.
pub fn mentions(block: &[Statement], visit: &mut dyn FnMut(Var)) {
    each_statement(block, super::MAIN, &mut |statement, _| {
        statement.action.assigned().into_iter().for_each(&mut *visit);
        statement.action.walk(&mut |expr| match expr {
            Expr::Var(var) => visit(*var),
            Expr::Function(function) => function.parameters.iter().for_each(|&var| visit(var)),
            _ => {}
        });
    });
}

/// Visits every block at any depth, inner ones first.
pub fn rewrite_blocks(block: &mut Block, visit: &mut dyn FnMut(&mut Block)) {
    for statement in block.iter_mut() {
        for expr in statement.action.expressions_mut() {
            expr.rewrite(&mut |expr| {
                if let Expr::Function(function) = expr {
                    rewrite_blocks(&mut function.body, visit);
                }
            });
        }
        for inner in statement.action.blocks_mut() {
            rewrite_blocks(inner, visit);
        }
    }
    visit(block);
}

/// Visits every statement at any depth, inner ones first.
pub fn rewrite_statements(block: &mut Block, visit: &mut dyn FnMut(&mut Statement)) {
    rewrite_blocks(block, &mut |block| block.iter_mut().for_each(&mut *visit));
}

/// Visits every expression at any depth, inner ones first.
pub fn rewrite_exprs(block: &mut Block, visit: &mut dyn FnMut(&mut Expr)) {
    rewrite_statements(block, &mut |statement| {
        statement.action.expressions_mut().into_iter().for_each(|expr| expr.rewrite(visit));
    });
}
