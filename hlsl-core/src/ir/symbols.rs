//! What a debugger is told of the source's functions, scopes and variables. None of it keeps anything live.
//!
//! In each table, an item comes after those that it refers to.

use rustc_hash::FxHashMap;

use super::Id;
use crate::handle::{Table, impl_handle};
use crate::source::Span;
use crate::types::Scalar;

/// A [`Type`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TypeRef(u32);

/// A [`Scope`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScopeRef(u32);

/// A [`Variable`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VariableRef(u32);

/// A [`Call`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CallRef(u32);

impl_handle!(TypeRef, ScopeRef, VariableRef, CallRef);

/// The symbols of one module.
#[derive(Default)]
pub struct Symbols {
    /// The IR's `void` and `uint`, in which the rest is written. They need not be live.
    pub void: Id,
    pub uint: Id,
    pub types: Table<TypeRef, Type>,
    pub scopes: Table<ScopeRef, Scope>,
    pub variables: Table<VariableRef, Variable>,
    pub calls: Table<CallRef, Call>,
    pub entries: Vec<Entry>,
    /// In the order in which instructions were built.
    pub stretches: Vec<Stretch>,
    /// By the `OpNop` that stands where each takes effect. Its operand is the value, or the variable that holds it.
    pub assignments: FxHashMap<Id, Assignment>,
}

impl Symbols {
    /// Where in the source's structure an instruction was built.
    pub fn context_of(&self, id: Id) -> Option<Context> {
        let next = self.stretches.partition_point(|stretch| stretch.after < id);
        Some(self.stretches[next.checked_sub(1)?].context)
    }
}

/// A type of the source. Its size is that of its scalars laid end to end.
pub struct Type {
    pub kind: TypeKind,
    pub bits: u32,
}

/// What a [`Type`] is made of.
pub enum TypeKind {
    Scalar(Scalar),
    Vector {
        lane: TypeRef,
        lanes: u32,
    },
    /// A matrix is an array of its rows.
    Array {
        element: TypeRef,
        length: u32,
    },
    Struct {
        name: String,
        span: Span,
        members: Vec<Member>,
    },
}

/// A field of a struct.
pub struct Member {
    pub name: String,
    pub span: Span,
    pub ty: TypeRef,
}

/// A function or a block.
pub struct Scope {
    pub kind: ScopeKind,
    pub span: Span,
}

/// What a [`Scope`] is.
pub enum ScopeKind {
    /// A result or a parameter that has no data is left out.
    Function {
        name: String,
        result: Option<TypeRef>,
        params: Vec<TypeRef>,
    },
    Block {
        parent: ScopeRef,
    },
}

/// A variable or a parameter of the source.
pub struct Variable {
    pub name: String,
    pub span: Span,
    pub ty: TypeRef,
    pub kind: VariableKind,
}

/// Where a [`Variable`] is declared.
#[derive(Clone, Copy)]
pub enum VariableKind {
    Local {
        scope: ScopeRef,
    },
    /// `position` counts from 1.
    Parameter {
        scope: ScopeRef,
        position: u32,
    },
    Global {
        memory: Id,
    },
}

/// A call that has been inlined.
pub struct Call {
    pub span: Span,
    pub caller: Context,
}

/// A scope, in one inlined copy of its function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Context {
    pub scope: ScopeRef,
    /// `None` in the entry point's own function.
    pub call: Option<CallRef>,
}

/// The instructions that were built later than `after`, up to the next stretch.
pub struct Stretch {
    pub after: Id,
    pub context: Context,
}

/// An entry point's `OpFunction`, and the function of the source that it runs.
pub struct Entry {
    pub function: Id,
    pub scope: ScopeRef,
}

/// A variable gets a value, in the member that `path` leads to.
pub struct Assignment {
    pub variable: VariableRef,
    pub path: Vec<u32>,
}
