//! Compiles the four loops. Each has its test at the bottom, so a pass takes one jump.

use super::{Compiled, Compiler};
use crate::code::{Instruction, Location, Want};
use crate::syntax::{Block, Expr, ExprKind, Name};
use crate::{Number, Value, cost};

impl<'a> Compiler<'a> {
    pub(super) fn while_loop(&mut self, condition: &'a Expr, body: &'a Block) -> Compiled {
        let (top, test, exit) = (self.new_label(), self.new_label(), self.new_label());
        let statement = self.function.statement.take();
        self.jump(0, test);
        self.place(top);
        self.open_scope(Some(exit));
        self.statements(body, true)?;
        self.close_scope();
        // The console tests at the top and jumps back, but does not test `true`.
        self.spend(if condition.kind == ExprKind::Bool(true) { 0 } else { cost::NORMAL });
        self.place(test);
        self.function.statement = statement;
        self.branch(condition.into(), true, top)?;
        self.place(exit);
        Ok(())
    }

    pub(super) fn repeat_loop(&mut self, body: &'a Block, condition: &'a Expr) -> Compiled {
        let (top, exit) = (self.new_label(), self.new_label());
        self.place(top);
        self.open_scope(Some(exit));
        self.statements(body, false)?;
        self.function.statement = Some(condition.span);
        self.branch(condition.into(), false, top)?;
        self.close_scope();
        self.place(exit);
        Ok(())
    }

    pub(super) fn numeric_for(
        &mut self,
        variable: &'a Name,
        range: [&'a Expr; 2],
        step: Option<&'a Expr>,
        body: &'a Block,
    ) -> Compiled {
        let (here, counter, top, exit) =
            (self.here, self.function.free, self.new_label(), self.new_label());
        range.into_iter().try_for_each(|bound| self.push(bound.into()).map(drop))?;
        let mark = self.function.free;
        let step = match step {
            Some(step) => self.operand(step.into(), None)?,
            None => Location::Constant(Number::ONE.into()).into(),
        };
        self.push_operand(step, mark)?;
        self.reserve(1)?;
        self.here = here;
        self.emit(2 * cost::NORMAL, Instruction::ForStart { counter, jump: exit.jump() });
        self.place(top);
        self.open_scope(Some(exit));
        (0..3).try_for_each(|_| self.declare(b""))?;
        self.declare(&variable.text)?;
        self.statements(body, true)?;
        self.here = here;
        let jump = top.jump();
        let rises = step.number().is_some_and(|step| step > Number::ZERO);
        let next = if rises {
            Instruction::ForNextUp { counter, jump }
        } else {
            Instruction::ForNext { counter, jump }
        };
        self.emit(cost::NORMAL, next);
        self.close_scope();
        self.place(exit);
        Ok(())
    }

    pub(super) fn generic_for(
        &mut self,
        names: &'a [Name],
        values: &'a [Expr],
        body: &'a Block,
    ) -> Compiled {
        let (here, iterator) = (self.here, self.function.free);
        let (top, test, exit) = (self.new_label(), self.new_label(), self.new_label());
        self.push_exactly(values, 3)?;
        let cursor = self.reserve(1)?;
        self.emit(0, Instruction::Load { to: cursor, value: Value::NIL });
        self.open_scope(Some(exit));
        (0..4).try_for_each(|_| self.declare(b""))?;
        self.jump(cost::NORMAL, test);

        self.place(top);
        self.open_scope(None);
        let slot = self.reserve(names.len())?;
        names.iter().try_for_each(|name| self.declare(&name.text))?;
        self.statements(body, true)?;
        self.close_scope();

        self.place(test);
        self.here = here;
        let variables = names.len() as u8;
        self.reserve(names.len().max(3))?;
        self.emit(cost::NORMAL, Instruction::Iterate { iterator, variables, cost: 0 });
        let want = if variables == 1 { Want::One } else { Want::Several(variables) };
        self.emit(0, Instruction::Call { slot, count: 2, want, cost: 0, back: 0 });
        self.emit(cost::NORMAL, Instruction::IterateTest { iterator, jump: top.jump() });
        self.close_scope();
        self.place(exit);
        Ok(())
    }
}
