//! What the preprocessor and the checker note for an editor as they go. It is only ever added to.

use std::ops::Range;
use std::sync::Arc;

use crate::SourceFile;
use crate::check::notes::{Callee, Declaration, ScopeId};
use crate::source::{Span, Symbol, Token};
use crate::syntax::ast::Name;
use crate::typed::FunctionId;
use crate::types::TypeId;

/// The notes of one run of the front end.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// A name in a template has an entry for each instance.
    pub uses: Vec<Use>,
    /// In the order in which they happened.
    pub macros: Vec<MacroEvent>,
    pub includes: Vec<Include>,
    /// From the end of a conditional directive to the end of the last token that it skips.
    pub skipped: Vec<Range<u32>>,
    /// The name that stands for the cursor.
    pub cursor: Option<Symbol>,
    /// Where that name has been looked for.
    pub lookups: Vec<Lookup>,
}

/// A name that the checker has found.
#[derive(Clone, Debug)]
pub struct Use {
    pub name: Name,
    pub meaning: Meaning,
}

/// What the checker has found a name to mean.
#[derive(Clone, Debug)]
pub enum Meaning {
    Declared(Declaration),
    /// The overloads of a call. Without a `Called` for the same name, the call is wrong or is the intrinsic's.
    Candidates {
        callees: Vec<Callee>,
        is_intrinsic: bool,
    },
    Called(FunctionId),
    /// The name declares what is declared there already.
    Redeclares(Span),
    Builtin(Builtin),
}

/// What has no declaration in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Type,
    Constant(u64),
    Heap,
    Function,
    /// A method or a member of this type.
    Member(TypeId),
    /// With its own type.
    Swizzle(TypeId),
    Semantic,
    Attribute,
}

/// Something that happened to a macro's name.
#[derive(Clone, Debug)]
pub enum MacroEvent {
    /// With the tokens after `#define`, of which the first is a name.
    Define(Vec<Token>),
    Undefine(Token),
    /// A conditional directive names it, whether or not it is defined.
    Test(Token),
    /// `definition` is the name in its `#define`, and `end` the offset after the call.
    Call {
        name: Token,
        definition: Span,
        end: u32,
    },
}

/// The operand of an `#include`, and the file that it means.
#[derive(Clone, Debug)]
pub struct Include {
    pub span: Span,
    pub file: Arc<SourceFile>,
}

/// Where a name is looked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lookup {
    Outwards(ScopeId),
    /// After `::`.
    Within(ScopeId),
    /// After the dot of an object of this type.
    Member(TypeId),
}
