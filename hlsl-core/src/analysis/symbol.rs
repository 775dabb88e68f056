//! What an editor shows of a name.

use std::ops::Range;
use std::sync::Arc;

use crate::{Slot, SourceFile};

/// Some bytes of a file.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file, with the text that was analysed.
    pub file: Arc<SourceFile>,
    /// The bytes.
    pub range: Range<usize>,
}

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum SymbolKind {
    Macro,
    MacroParameter,
    Namespace,
    /// A `struct` or a `class`.
    Struct,
    Interface,
    Enum,
    Enumerator,
    /// A typedef, or a built-in type.
    Type,
    TemplateParameter,
    Function,
    Method,
    /// A member of a struct, or a swizzle.
    Field,
    /// A `cbuffer` or a `tbuffer`.
    Buffer,
    /// A global variable, or a `static` member.
    Global,
    Parameter,
    Local,
    Semantic,
    Attribute,
    Keyword,
    /// The operand of an `#include`.
    File,
}

/// What a name stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// What sort of thing it is.
    pub kind: SymbolKind,
    /// The language has it without a declaration.
    pub is_builtin: bool,
    /// It is a `const` variable or an enumerator.
    pub is_constant: bool,
    /// Its declaration as HLSL, without a body. An intrinsic has a line for each overload.
    pub declaration: String,
    /// The comment at its declaration as plain text, or a built-in's description as Markdown.
    pub documentation: String,
    /// Its type, where the declaration spells that through a typedef, a macro or a template's parameter.
    pub resolved_type: Option<String>,
    /// A constant's value, as HLSL.
    pub value: Option<String>,
    /// Where a member or a struct lies, for each layout that the shader's buffers give it.
    pub placements: Vec<Placement>,
    /// Where the host binds it. A struct of resources has several.
    pub bindings: Vec<Binding>,
    /// The name in its definition, or else in its declaration.
    pub definition: Option<Place>,
}

impl Symbol {
    /// A symbol of which only the kind and the declaration are known.
    pub(super) fn new(kind: SymbolKind, declaration: String) -> Self {
        Self {
            kind,
            is_builtin: false,
            is_constant: false,
            declaration,
            documentation: String::new(),
            resolved_type: None,
            value: None,
            placements: Vec::new(),
            bindings: Vec::new(),
            definition: None,
        }
    }
}

/// The bytes that a member or a struct takes in one kind of buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The kind of buffer, such as `a constant buffer`.
    pub buffer: &'static str,
    /// From the start of its struct or block. A struct itself has none.
    pub offset: Option<u32>,
    /// Its own bytes.
    pub size: u32,
    /// The unused bytes between it and the next member or element.
    pub padding: u32,
    /// Which bits of those bytes a bitfield has.
    pub bits: Option<Range<u32>>,
}

/// Where the host binds one resource.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// `material.albedo` for a member of a global struct.
    pub name: String,
    /// Its set and binding.
    pub slot: Slot,
}

/// One way to call a function or a macro.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// As HLSL.
    pub label: String,
    /// The bytes of each parameter in `label`.
    pub parameters: Vec<Range<usize>>,
    /// The comment at its declaration, or an intrinsic's description.
    pub documentation: String,
}

impl Signature {
    /// `head`, then `parameters` in parentheses.
    pub(super) fn new(head: String, parameters: impl IntoIterator<Item = String>) -> Self {
        let mut signature = Self { label: head + "(", ..Self::default() };
        for parameter in parameters {
            if !signature.parameters.is_empty() {
                signature.label += ", ";
            }
            let start = signature.label.len();
            signature.label += &parameter;
            signature.parameters.push(start..signature.label.len());
        }
        signature.label += ")";
        signature
    }
}
