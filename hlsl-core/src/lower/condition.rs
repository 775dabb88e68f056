//! The `if` statement. `if (a && b)` can be `if (a) if (b)`, which saves the `bool` that two branches would join in.

use super::Lowerer;
use super::control::Selection;
use super::skip::DEEPEST_SKIP;
use super::value::Value;
use crate::typed::{ExprId, ExprKind, FlowControl, Program, Stmt};
use crate::types::TypeId;

/// What an `if` with code on only one side asks of its condition.
#[derive(Clone, Copy)]
struct Test {
    /// The value for which the code runs.
    wanted: bool,
    hint: FlowControl,
    /// How many more operators of the condition can become a level of nesting.
    spare_levels: usize,
}

/// Whether statements come to nothing.
fn are_empty(statements: &[Stmt]) -> bool {
    matches!(statements, [] | [Stmt::Return { value: None, last: true }])
}

/// Whether an expression is made of locals and operators, so that it will need no branch to guard it.
fn is_plain(program: &Program, expr: ExprId, depth: usize) -> bool {
    let is_plain = |operand| depth > 0 && is_plain(program, operand, depth - 1);
    match program[expr].kind {
        ExprKind::Constant(_) | ExprKind::Local(_) => true,
        ExprKind::Swizzle(a, _) | ExprKind::Convert(a) | ExprKind::Unary(_, a) | ExprKind::Field(a, _) => is_plain(a),
        ExprKind::Binary(_, a, b) => is_plain(a) && is_plain(b),
        ExprKind::Conditional(a, b, c) => is_plain(a) && is_plain(b) && is_plain(c),
        _ => false,
    }
}

impl<'p> Lowerer<'p> {
    /// Lowers an `if`.
    pub(super) fn if_statement(
        &mut self,
        condition: ExprId,
        accept: &'p [Stmt],
        reject: &'p [Stmt],
        hint: FlowControl,
    ) {
        let is_one_sided = are_empty(accept) || are_empty(reject);
        if is_one_sided && matches!(self.program[condition].kind, ExprKind::Conditional(..)) && self.may_skip() {
            let wanted = are_empty(reject);
            let test = Test { wanted, hint, spare_levels: DEEPEST_SKIP.saturating_sub(self.ir.nesting()) / 2 };
            return self.nested_ifs(condition, test, &mut |this| this.statements(if wanted { accept } else { reject }));
        }
        let condition = self.eval_id(condition);
        let selection = Selection { condition, hint, has_else: !reject.is_empty(), ty: TypeId::VOID };
        self.selection(selection, &mut |this, taken| {
            this.statements(if taken { accept } else { reject });
            Value::Undefined
        });
    }

    /// What `work` builds runs only if the condition has the wanted value.
    fn nested_ifs(&mut self, condition: ExprId, test: Test, work: &mut dyn FnMut(&mut Self)) {
        const DEEPEST_PLAIN: usize = 8;
        // `a && b` is `a ? b : false`, and `a || b` is `a ? true : b`.
        if let ExprKind::Conditional(first, accept, reject) = self.program[condition].kind
            && let (second, otherwise) = if test.wanted { (accept, reject) } else { (reject, accept) }
            && matches!(self.program[otherwise].kind, ExprKind::Constant(bits) if (bits != 0) != test.wanted)
            && test.spare_levels > 0
            && !is_plain(self.program, second, DEEPEST_PLAIN)
        {
            let outer = Test { spare_levels: test.spare_levels - 1, ..test };
            let inner = Test { spare_levels: 0, ..test };
            return self.nested_ifs(first, outer, &mut |this| this.nested_ifs(second, inner, work));
        }
        let condition = self.eval_id(condition);
        let selection = Selection { condition, hint: test.hint, has_else: !test.wanted, ty: TypeId::VOID };
        self.selection(selection, &mut |this, taken| {
            if taken == test.wanted {
                work(this);
            }
            Value::Undefined
        });
    }
}
