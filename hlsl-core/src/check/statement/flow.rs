//! Where control can go in a function's body.

use crate::typed::{ExprKind, Program, Stmt};

/// Each `return` that becomes the last thing in a branch nests the rest of the function one level deeper.
const RETURNS_TO_NEST: usize = 32;

/// Whether control can run off the end.
pub fn completes(program: &Program, statements: &[Stmt]) -> bool {
    let truth = |condition| match program.exprs[crate::typed::ExprId(condition)].kind {
        ExprKind::Constant(value) => Some(value != 0),
        _ => None,
    };
    statements.iter().all(|statement| match statement {
        Stmt::Return { .. } | Stmt::Break | Stmt::Continue | Stmt::Discard(_) => false,
        // What could not be understood may have been a `return`.
        &Stmt::Expr(expr) => !program[expr].ty.is_error(),
        Stmt::If { condition, accept, reject, .. } => {
            let truth = truth(condition.0);
            (truth != Some(false) && completes(program, accept)) || (truth != Some(true) && completes(program, reject))
        }
        Stmt::Loop(it) => {
            let tests = it.tests_first || it.has_continue || completes(program, &it.body);
            it.has_break || (tests && it.condition.is_some_and(|condition| truth(condition.0) != Some(true)))
        }
        Stmt::Switch(switch) => {
            let on_enum =
                matches!(program[switch.selector].kind, ExprKind::Convert(it) if !program[it].ty.is_numeric());
            !(on_enum || switch.cases.iter().any(|case| case.is_default))
                || switch.cases.iter().any(|case| breaks(&case.body))
                || switch.cases.last().is_none_or(|case| completes(program, &case.body))
        }
        _ => true,
    })
}

/// Whether a `break` in them leaves the construct around them.
fn breaks(statements: &[Stmt]) -> bool {
    for statement in statements {
        match statement {
            Stmt::Break => return true,
            Stmt::Return { .. } | Stmt::Continue => return false,
            Stmt::If { accept, reject, .. } if breaks(accept) || breaks(reject) => return true,
            _ if returns(std::slice::from_ref(statement)) => return false,
            _ => {}
        }
    }
    false
}

fn returns(statements: &[Stmt]) -> bool {
    statements.iter().any(|statement| match statement {
        Stmt::Return { .. } => true,
        Stmt::If { accept, reject, .. } => returns(accept) && returns(reject),
        _ => false,
    })
}

pub fn count_returns(statements: &[Stmt]) -> usize {
    let mut count = 0;
    for statement in statements {
        count += match statement {
            Stmt::Return { .. } => 1,
            Stmt::If { accept, reject, .. } => count_returns(accept) + count_returns(reject),
            Stmt::Loop(it) => count_returns(&it.body),
            Stmt::Switch(switch) => switch.cases.iter().map(|case| count_returns(&case.body)).sum(),
            _ => 0,
        };
    }
    count
}

/// Turns `if (c) return a; rest` into `if (c) return a; else { rest }`, and marks each `return` after which nothing
/// would run. Returns whether any other is left.
pub fn place_returns(statements: &mut Vec<Stmt>) -> bool {
    let count = count_returns(statements);
    count > mark_last_returns(statements, count <= RETURNS_TO_NEST)
}

/// Returns how many it marked or dropped.
fn mark_last_returns(statements: &mut Vec<Stmt>, nest: bool) -> usize {
    let ends = |statement: &Stmt| match statement {
        Stmt::If { accept, reject, .. } => nest && (returns(accept) || returns(reject)),
        _ => matches!(statement, Stmt::Return { .. }),
    };
    let mut rest = statements.iter().position(ends).map_or(Vec::new(), |at| statements.split_off(at + 1));
    match statements.last_mut() {
        Some(Stmt::Return { last, .. }) => {
            *last = true;
            1 + count_returns(&rest)
        }
        Some(Stmt::If { accept, reject, .. }) => {
            if !rest.is_empty() {
                if returns(accept) { &mut *reject } else { &mut *accept }.append(&mut rest);
            }
            mark_last_returns(accept, nest) + mark_last_returns(reject, nest)
        }
        _ => 0,
    }
}
