//! Gives values their text, and writes statements in an order that keeps what the values read.
//!
//! A value with one use is deferred, to become part of the expression that uses it. Whatever is still deferred gets
//! a `let` before the next statement that has an effect.

use super::Writer;
use super::expression::Expr;
use super::plan::Holding;
use crate::ir::Id;
use crate::types::Scalar;

/// A longer expression gets a `let`. That keeps lines short, and within the depth that parsers allow.
const LONGEST_DEFERRED: usize = 60;

const INDENT: &str = "    ";

impl Writer<'_> {
    /// Adds a line to the function.
    pub(super) fn line(&mut self, text: &str) {
        for _ in 0..self.depth {
            self.code.push_str(INDENT);
        }
        self.code.push_str(text);
        self.code.push('\n');
    }

    /// Adds a statement that has an effect.
    pub(super) fn statement(&mut self, text: &str) {
        self.flush();
        self.line(text);
    }

    /// Gives each deferred value a `let`.
    pub(super) fn flush(&mut self) {
        for id in std::mem::take(&mut self.deferred) {
            if self.is_deferred[id] {
                self.repeatable(id);
            }
        }
    }

    /// The text of a value, for one use.
    pub(super) fn value(&mut self, id: Id) -> Expr {
        self.is_deferred[id] = false;
        if let Some(known) = &self.values[id] {
            return known.clone();
        }
        if !self.module.is_global(id) {
            self.module.note_broken("a value is used before it is written as WGSL");
        }
        let literal = self.literal(id);
        self.values[id] = Some(literal.clone());
        literal
    }

    /// The text of one of an instruction's operands.
    pub(super) fn operand(&mut self, id: Id, position: usize) -> Expr {
        self.value(self.module.operand(id, position))
    }

    /// The text of a value, for several uses.
    pub(super) fn repeatable(&mut self, id: Id) -> Expr {
        let was_deferred = self.is_deferred[id];
        let value = self.value(id);
        if !was_deferred {
            return value;
        }
        let name = self.name_for(id);
        self.line(&format!("let {name} = {value};"));
        self.values[id] = Some(name.clone());
        name
    }

    /// An expression in a form that can be repeated.
    pub(super) fn held(&mut self, value: Expr) -> Expr {
        if value.is_trivial() { value } else { self.in_temporary("let", &value) }
    }

    /// Declares a `let` or a `var`. WGSL computes nothing with a `var` before the shader runs, and so finds no fault.
    pub(super) fn in_temporary(&mut self, keyword: &str, value: &Expr) -> Expr {
        let name = Expr::primary(self.names.temporary());
        self.line(&format!("{keyword} {name} = {value};"));
        name
    }

    /// A value as numbers of another type.
    pub(super) fn value_as(&mut self, id: Id, scalar: Scalar) -> Expr {
        let inst = self.module.inst(id);
        let value = self.value(id);
        if inst.scalar == scalar { value } else { self.converted(value, scalar, inst.lanes) }
    }

    /// A conversion. Between integers of one width it keeps the bits.
    pub(super) fn converted(&mut self, value: Expr, scalar: Scalar, lanes: u8) -> Expr {
        Expr::call(&self.numeric_type(scalar, lanes), &[value])
    }

    /// A new identifier for a value or a variable.
    pub(super) fn name_for(&mut self, id: Id) -> Expr {
        Expr::primary(match self.source_names.get(id) {
            Some(name) => self.names.claim(name),
            None => self.names.temporary(),
        })
    }

    /// Says what an instruction without an effect computes.
    pub(super) fn define(&mut self, id: Id, value: Expr) {
        let may_wait = value.as_str().len() <= LONGEST_DEFERRED && self.source_names.get(id).is_none();
        match self.plan.holding(id) {
            Holding::Var => {
                let name = self.value(id);
                self.line(&format!("{name} = {value};"));
            }
            holding => {
                self.values[id] = Some(value);
                self.is_deferred[id] = true;
                if holding == Holding::Inline && may_wait {
                    self.deferred.push(id);
                } else {
                    self.repeatable(id);
                }
            }
        }
    }

    /// Says that an instruction's result is an expression which gives the same wherever that result can be used.
    pub(super) fn alias(&mut self, id: Id, value: Expr) {
        if self.plan.holding(id) == Holding::Var {
            self.define(id, value);
        } else {
            self.values[id] = Some(value);
        }
    }

    /// Writes an instruction that has both an effect and a result.
    pub(super) fn define_effect(&mut self, id: Id, value: Expr) {
        self.flush();
        self.define(id, value);
        self.flush();
    }
}
