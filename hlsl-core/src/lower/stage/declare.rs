//! Flattens a signature into stage variables, one for each scalar, vector, matrix or array of those.

use std::rc::Rc;

use spirv::{BuiltIn, StorageClass};

use super::semantic::{self, *};

use crate::attribute::{Annotations, Attr};
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::lower::Lowerer;
use crate::lower::facts::Fact;

use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::types::{Scalar, Type, TypeId};

/// No device has this many locations or components.
const MOST_SCALARS: u64 = 4096;

/// The stage variables of one value.
#[derive(Debug)]
pub enum Node {
    /// An index into the shader's leaves.
    Leaf(usize),
    Members(Vec<Rc<Node>>),
    /// Nothing is read or written.
    Absent,
}

impl Node {
    pub fn member(&self, index: u32) -> Rc<Self> {
        match self {
            Self::Members(members) => members[index as usize].clone(),
            _ => Rc::new(Self::Absent),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Semantic {
    /// In upper case, without its index.
    pub name: String,
    pub index: u32,
    pub spelling: String,
    pub span: Span,
}

impl Semantic {
    /// As it is written, but with its own index where it is inherited from a struct around it.
    pub fn numbered_spelling(&self) -> String {
        let (stem, written) = self.spelling.split_at(self.name.len());
        if written.parse().unwrap_or(0) == self.index { self.spelling.clone() } else { format!("{stem}{}", self.index) }
    }
}

/// What a variable takes from the declarations around it.
#[derive(Clone)]
pub struct Declaration<'p> {
    pub name: String,
    pub parent: Option<TypeId>,
    pub span: Span,
    pub annotations: &'p Annotations,
    pub modifiers: Modifiers,
    pub point: Point,
    /// The variable is an array with an element for each vertex.
    pub vertices: Option<u32>,
    pub stream: Option<u32>,
    /// It may be a variable that is declared already.
    pub is_shared: bool,
    /// It is in an array of structs, so its semantic repeats.
    pub repeats: bool,
}

impl<'p> Declaration<'p> {
    pub fn new(name: &str, span: Span, annotations: &'p Annotations, point: Point, vertices: Option<u32>) -> Self {
        let (name, modifiers) = (name.to_owned(), annotations.modifiers);
        Self {
            name,
            parent: None,
            span,
            annotations,
            modifiers,
            point,
            vertices,
            stream: None,
            is_shared: false,
            repeats: false,
        }
    }
}

pub struct Leaf<'p> {
    pub declaration: Declaration<'p>,
    pub semantic: Semantic,
    pub meaning: Meaning,
    pub ty: TypeId,
    pub variable: Id,
    /// Where its scalars start in a built-in array.
    pub first: u32,
    /// A pixel shader's input that has a value for each of the primitive's vertices.
    pub is_per_vertex: bool,
    pub location: Option<u32>,
}

impl Leaf<'_> {
    pub fn is_output(&self) -> bool {
        self.declaration.point & OUTPUTS != 0
    }

    pub fn is_patch_constant(&self) -> bool {
        let point = self.declaration.point;
        point == PATCH_OUT || (point == DS_IN && matches!(self.meaning, Meaning::User | Meaning::Scalars(..)))
    }

    pub fn class(&self) -> StorageClass {
        if self.is_output() { StorageClass::Output } else { StorageClass::Input }
    }

    pub fn builtin(&self) -> Option<BuiltIn> {
        match self.meaning {
            Meaning::User => None,
            Meaning::Builtin(builtin, _) | Meaning::Scalars(builtin, ..) => Some(builtin),
        }
    }
}

/// What a struct's semantic and location hand on from member to member.
#[derive(Default)]
struct Inherited {
    semantic: Option<Semantic>,
    location: Option<u32>,
    /// The whole signature has an `SV_Position`.
    has_position: bool,
}

impl<'p> Lowerer<'p> {
    pub(super) fn declare_node(&mut self, ty: TypeId, declaration: Declaration<'p>) -> Rc<Node> {
        let problem = match () {
            _ if declaration.point == 0 => format!("{} has no such output", self.stage().a_shader()),
            _ if self.types.contents(ty).leaves > MOST_SCALARS => {
                format!("a stage's input or output has at most {MOST_SCALARS} scalars")
            }
            _ => {
                let has_position = self.is_legacy() && self.has_system_position();
                return self.node(ty, declaration, &mut Inherited { has_position, ..Inherited::default() });
            }
        };
        self.error(Code::EntryPoint, problem);
        Rc::new(Node::Absent)
    }

    fn has_system_position(&self) -> bool {
        fn has(lowerer: &Lowerer, ty: TypeId, annotations: &Annotations) -> bool {
            annotations
                .semantic
                .is_some_and(|it| lowerer.input.names.text(it.symbol).to_ascii_uppercase().starts_with("SV_POSITION"))
                || lowerer.types.fields(ty).iter().any(|field| has(lowerer, field.ty, &field.annotations))
        }
        let function = &self.program[self.shader.entry.function];
        let mut outputs = function.params().iter().filter(|param| param.has(Modifiers::OUT));
        has(self, function.result, &function.annotations)
            || outputs.any(|param| has(self, param.ty, &param.annotations))
    }

    fn own_semantic(&self, annotations: &Annotations) -> Option<Semantic> {
        let name = annotations.semantic?;
        let spelling = self.input.names.text(name.symbol);
        let stem = spelling.trim_end_matches(|last: char| last.is_ascii_digit());
        let index = spelling[stem.len()..].parse().unwrap_or(0);
        Some(Semantic { name: stem.to_ascii_uppercase(), index, spelling: spelling.to_owned(), span: name.span })
    }

    fn semantic_of(&mut self, declaration: &Declaration, inherited: &Inherited) -> Option<Semantic> {
        let is_stated = [Attr::Builtin, Attr::ExtDecorate].into_iter().any(|kind| declaration.annotations.has(kind));
        if inherited.semantic.is_none() && !is_stated && !self.is_legacy() {
            let what =
                if declaration.name == "@return" { "the result".to_owned() } else { format!("`{}`", declaration.name) };
            self.reports
                .error(Code::Semantic, declaration.span, format!("{what} needs a semantic"))
                .help("write one after a colon, as in `: TEXCOORD0`");
            return None;
        }
        let unnamed = || Semantic { name: String::new(), index: 0, spelling: String::new(), span: declaration.span };
        Some(inherited.semantic.clone().unwrap_or_else(unnamed))
    }

    fn meaning(&mut self, semantic: &Semantic, declaration: &Declaration, has_position: bool) -> Option<Meaning> {
        let (point, stated) = (declaration.point, declaration.annotations.text(Attr::Builtin));
        let is_old_position = semantic.name == "POSITION" && (semantic.index > 0 || has_position);
        let old = semantic::look_up(LEGACY, &semantic.name, point).ok().flatten().filter(|_| !is_old_position);
        let found = match stated {
            // A pixel shader has no point size to read, but it may share its input struct with the stage before.
            Some("PointSize") if point == PS_IN => return None,
            Some(name) => semantic::look_up(VULKAN, name, point).and_then(|found| found.ok_or(())),
            None => match semantic::look_up(SYSTEM_VALUES, &semantic.name, point) {
                Ok(Some(meaning)) => Ok(meaning),
                _ if self.is_legacy() && old.is_some() => old.ok_or(()),
                _ if self.is_legacy() && point & (USER | PS_OUT) != 0 => Ok(Meaning::User),
                _ if self.is_legacy() => return None,
                Ok(None) if point & USER != 0 && !semantic.name.starts_with("SV_") => Ok(Meaning::User),
                Ok(None) if declaration.annotations.has(Attr::ExtDecorate) => Ok(Meaning::User),
                _ => Err(()),
            },
        };
        if found.is_err() {
            let (name, role) =
                (stated.unwrap_or(&semantic.spelling), if point & OUTPUTS == 0 { "an input" } else { "an output" });
            let report = self.reports.error(
                Code::Semantic,
                semantic.span,
                format!("`{name}` cannot be {role} of {} here", self.stage().a_shader()),
            );
            if old.is_some() {
                report.help("the legacy dialect has Direct3D 9's semantics: set `dialect = \"legacy\"`, or pass `-Gec` to hlslc");
            } else if let Some(similar) = semantic::similar(stated.unwrap_or(&semantic.name), point) {
                report.help(format!("did you mean `{similar}`?"));
            }
        }
        found.ok()
    }

    fn node(&mut self, ty: TypeId, declaration: Declaration<'p>, inherited: &mut Inherited) -> Rc<Node> {
        let (owns_semantic, owns_location) =
            (inherited.semantic.is_none(), declaration.annotations.has(Attr::Location));
        if owns_semantic {
            inherited.semantic = self.own_semantic(declaration.annotations);
        }
        inherited.location = declaration.annotations.number(Attr::Location).or(inherited.location);
        let node = match self.types.get(self.types.innermost(ty)) {
            Type::Struct(_) => Node::Members(
                (0..self.types.member_count(ty)).map(|at| self.member_node(ty, at, &declaration, inherited)).collect(),
            ),
            Type::Numeric(..) | Type::Enum(_) | Type::Inline(_) => self.leaf(ty, declaration, inherited),
            // To glslang, the resources in an input struct are uniforms of their own. Here they stay unset.
            Type::Object(_) if self.is_legacy() => Node::Absent,
            _ => {
                self.ir.span = declaration.span;
                self.error(
                    Code::EntryPoint,
                    format!("`{}` cannot be an input or an output of this stage", self.types.name(ty)),
                );
                Node::Absent
            }
        };
        inherited.semantic.take_if(|_| owns_semantic);
        inherited.location.take_if(|_| owns_location);
        Rc::new(node)
    }

    fn member_node(&mut self, ty: TypeId, at: u32, outer: &Declaration<'p>, inherited: &mut Inherited) -> Rc<Node> {
        static PLAIN: std::sync::LazyLock<Annotations> = std::sync::LazyLock::new(Annotations::default);
        let inner = match self.types.fields(ty).get(at as usize) {
            Some(field) if field.is_base => Declaration { annotations: &field.annotations, ..outer.clone() },
            Some(field) => Declaration {
                name: format!("{}.{}", outer.name, self.input.names.text(field.name)),
                parent: Some(ty),
                span: field.span,
                annotations: &field.annotations,
                modifiers: outer.modifiers.with(field.annotations.modifiers),
                ..*outer
            },
            None => Declaration {
                name: format!("{}[{at}]", outer.name),
                annotations: &PLAIN,
                repeats: outer.repeats || at > 0,
                ..*outer
            },
        };
        self.node(self.types.member(ty, at), inner, inherited)
    }

    fn leaf(&mut self, ty: TypeId, declaration: Declaration<'p>, inherited: &mut Inherited) -> Node {
        self.ir.span = declaration.span;
        let Some(semantic) = self.semantic_of(&declaration, inherited) else { return Node::Absent };
        let Some(meaning) = self.meaning(&semantic, &declaration, inherited.has_position) else { return Node::Absent };
        let (rows, is_output) = (self.location_count(ty), declaration.point & OUTPUTS != 0);
        if let Some(next) = &mut inherited.semantic {
            next.index = next.index.saturating_add(rows);
        }
        let is_twin = |leaf: &Leaf| {
            let same_place =
                leaf.declaration.point == declaration.point && leaf.declaration.stream == declaration.stream;
            same_place && (&leaf.semantic.name, leaf.semantic.index) == (&semantic.name, semantic.index)
        };
        match self.shader.leaves.iter().position(is_twin) {
            Some(twin) if declaration.is_shared && self.shader.leaves[twin].ty == ty => return Node::Leaf(twin),
            Some(twin)
                if !declaration.repeats
                    && !self.is_legacy()
                    && (meaning == Meaning::User || is_output)
                    && !semantic.name.is_empty() =>
            {
                let (first, message) = (
                    self.shader.leaves[twin].semantic.span,
                    format!("the semantic `{}` is used twice", semantic.spelling),
                );
                self.reports.error(Code::Semantic, semantic.span, message).label(first, "first used here");
                return Node::Absent;
            }
            None if declaration.is_shared && is_output => {
                self.error(Code::Semantic, format!("the hull shader has no output `{}`", semantic.spelling));
                return Node::Absent;
            }
            _ => {}
        }
        let location = inherited.location.filter(|_| meaning == Meaning::User);
        inherited.location =
            inherited.location.map(|next| next.saturating_add(if location.is_some() { rows } else { 0 }));
        let is_per_vertex =
            self.facts.has(Fact::PerVertex { entry: self.finished.len(), leaf: self.shader.leaves.len() });
        self.add_leaf(Leaf {
            declaration,
            semantic,
            meaning,
            ty,
            variable: Id::NONE,
            first: 0,
            is_per_vertex,
            location,
        })
    }

    pub(super) fn location_count(&self, ty: TypeId) -> u32 {
        match (self.types.get(ty), self.types.arithmetic(ty)) {
            (Type::Array(element, length), _) => self.location_count(element) * length.unwrap_or(1),
            (_, Some((scalar, shape))) => {
                let (rows, columns) = shape.grid().unwrap_or((1, shape.len()));
                rows * (columns * scalar.bytes()).div_ceil(16)
            }
            _ => 1,
        }
    }

    /// A mesh shader's `indices`.
    pub(super) fn declare_indices(&mut self, ty: TypeId, declaration: Declaration<'p>) -> Rc<Node> {
        let lanes = self.mesh_topology().map_or(3, |topology| topology.1);
        let builtin =
            [BuiltIn::PrimitivePointIndicesEXT, BuiltIn::PrimitiveLineIndicesEXT, BuiltIn::PrimitiveTriangleIndicesEXT];
        if !ty.numeric().is_some_and(|(scalar, shape)| scalar.is_integer() && shape.len() == lanes) {
            self.error(Code::EntryPoint, format!("with this topology, each element of `indices` is {lanes} integers"));
            return Rc::new(Node::Absent);
        }
        let meaning = Meaning::Builtin(builtin[lanes as usize - 1], TypeId::lanes(Scalar::U32, lanes));
        let semantic = Semantic { name: String::new(), index: 0, spelling: String::new(), span: declaration.span };
        Rc::new(self.add_leaf(Leaf {
            declaration,
            semantic,
            meaning,
            ty,
            variable: Id::NONE,
            first: 0,
            is_per_vertex: false,
            location: None,
        }))
    }
}
