//! What the front end hands to the stages after it.

use crate::source::{Interner, Sources, Span, Symbol};
use crate::typed::Program;
use crate::{Dialect, Location, Options};

/// A checked file and its options. Every stage from `interface` on reads this, and none changes it.
#[derive(Clone, Copy)]
pub struct Input<'p> {
    pub program: &'p Program,
    pub names: &'p Interner,
    pub sources: &'p Sources,
    pub options: &'p Options,
}

impl<'p> Input<'p> {
    /// How a name is spelled.
    pub fn text(&self, name: Symbol) -> &'p str {
        self.names.text(name)
    }

    /// The file, line and column of a span. What the compiler declares itself has an empty location.
    pub fn location(&self, span: Span) -> Location {
        self.sources.location(span).unwrap_or_default()
    }

    /// Whether the dialect is the one that accepts what FXC and glslang do.
    pub fn is_legacy(&self) -> bool {
        self.options.dialect == Dialect::Legacy
    }

    /// Whether the target is wgpu.
    pub fn is_wgpu(&self) -> bool {
        self.options.target.is_wgpu()
    }
}
