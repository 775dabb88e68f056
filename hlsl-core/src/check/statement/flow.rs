//! Where control can go in a function's body.

use crate::check::constant::folded_condition;
use crate::typed::{Case, ExprKind, Program, Stmt};

/// Each `return` that becomes the last thing in a branch nests the rest of the function one level deeper.
const RETURNS_TO_NEST: usize = 32;

/// Whether control can run off the end.
pub fn completes(program: &Program, statements: &[Stmt]) -> bool {
    statements.iter().all(|statement| match statement {
        Stmt::Return { .. } | Stmt::Break | Stmt::Continue | Stmt::Discard(_) => false,
        // What could not be understood may have been a `return`.
        &Stmt::Expr(expr) => !program[expr].ty.is_error(),
        Stmt::If { condition, accept, reject, .. } => match folded_condition(program, *condition) {
            Some(true) => completes(program, accept),
            Some(false) => completes(program, reject),
            None => completes(program, accept) || completes(program, reject),
        },
        Stmt::Loop(looped) => {
            let reaches_test = looped.tests_first || looped.has_continue || completes(program, &looped.body);
            let may_fail = looped.condition.is_some_and(|test| folded_condition(program, test) != Some(true));
            looped.has_break || (reaches_test && may_fail)
        }
        Stmt::Switch(switch) => {
            // The labels of a `switch` on an enum are taken to cover its values.
            let is_on_enum =
                matches!(program[switch.selector].kind, ExprKind::Convert(value) if !program[value].ty.is_numeric());
            let is_exhaustive = is_on_enum || switch.cases.iter().any(|case| case.is_default);
            !is_exhaustive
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

/// Whether every path through them ends in a `return`, as far as branches alone show.
fn returns(statements: &[Stmt]) -> bool {
    statements.iter().any(|statement| match statement {
        Stmt::Return { .. } => true,
        Stmt::If { accept, reject, .. } => returns(accept) && returns(reject),
        Stmt::Switch(switch) => {
            switch.cases.iter().any(|case| case.is_default) && switch.cases.iter().all(case_returns)
        }
        _ => false,
    })
}

fn case_returns(case: &Case) -> bool {
    matches!(case.body.last(), Some(Stmt::Return { .. })) && !case.body.iter().any(Stmt::may_break)
}

/// How many `return` statements there are in them, at any depth.
pub fn count_returns(statements: &[Stmt]) -> usize {
    let mut count = 0;
    for statement in statements {
        count += match statement {
            Stmt::Return { .. } => 1,
            Stmt::If { accept, reject, .. } => count_returns(accept) + count_returns(reject),
            Stmt::Loop(looped) => count_returns(&looped.body),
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
    let mut rest = match statements.iter().position(ends) {
        Some(index) => statements.split_off(index + 1),
        None => Vec::new(),
    };
    match statements.last_mut() {
        Some(Stmt::Return { last, .. }) => {
            *last = true;
            1 + count_returns(&rest)
        }
        Some(Stmt::If { accept, reject, .. }) => {
            if !rest.is_empty() {
                let continuing = if returns(accept) { &mut *reject } else { &mut *accept };
                continuing.append(&mut rest);
            }
            mark_last_returns(accept, nest) + mark_last_returns(reject, nest)
        }
        _ => 0,
    }
}
