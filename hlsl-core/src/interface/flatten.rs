//! Takes a parameter or a result apart into varyings, and gives each its semantic and its meaning.

use std::rc::Rc;
use std::sync::LazyLock;

use super::point::Point;
use super::semantic::{self, Meaning, Semantic};
use super::varying::{Declaration, Node, Varying, VaryingId};
use super::{Health, rules};
use crate::Stage;
use crate::attribute::{Annotations, Attr};
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::input::Input;
use crate::syntax::ast::Modifiers;
use crate::typed::{EntryPoint, Function};
use crate::types::{Type, TypeId, Types};

/// No device has this many locations or components.
const MOST_SCALARS: u64 = 4096;
/// The most clip or cull distances in one varying.
const MOST_DISTANCES: u32 = 32;

/// Which function's signature a value is in. That says whether it may repeat an earlier varying.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    EntryPoint,
    /// A patch-constant function may read the system values that the hull shader reads.
    PatchFunction,
    /// The patches of a patch-constant function are the hull shader's own varyings.
    PatchFunctionsPatch,
}

/// Collects the varyings of one entry point.
pub struct Flattener<'p, 'r> {
    input: Input<'p>,
    types: &'p Types,
    stage: Stage,
    health: Health,
    /// In the legacy dialect, an output is `SV_Position`, so that `POSITION` is plain data.
    has_system_position: bool,
    pub reports: &'r mut Reports,
    pub varyings: Table<VaryingId, Varying<'p>>,
}

/// What is handed on from member to member while one value is taken apart.
struct Walk {
    origin: Origin,
    /// The semantic of the next varying, where a declaration around it has one.
    semantic: Option<Semantic>,
    /// Likewise its location.
    location: Option<u32>,
    /// The walk is past the first element of an array of structs, so the members' semantics repeat.
    is_repeating: bool,
}

impl<'p, 'r> Flattener<'p, 'r> {
    /// A flattener with no varyings yet.
    pub fn new(input: Input<'p>, entry: &EntryPoint, health: Health, reports: &'r mut Reports) -> Self {
        Self {
            input,
            types: &input.program.types,
            stage: entry.stage,
            health,
            has_system_position: input.is_legacy() && gives_system_position(input, &input.program[entry.function]),
            reports,
            varyings: Table::default(),
        }
    }

    /// Adds the varyings of a whole parameter or result.
    pub fn flatten(&mut self, ty: TypeId, declaration: Declaration<'p>, origin: Origin) -> Rc<Node> {
        if self.types.contents(ty).leaves > MOST_SCALARS {
            let message = format!("a stage's input or output has at most {MOST_SCALARS} scalars");
            self.reports.error(Code::EntryPoint, declaration.span, message);
            return Rc::new(Node::Absent);
        }
        self.node(ty, declaration, &mut Walk { origin, semantic: None, location: None, is_repeating: false })
    }

    /// Adds a built-in that no semantic names.
    pub fn add_unnamed(&mut self, ty: TypeId, declaration: Declaration<'p>, meaning: Meaning) -> Rc<Node> {
        let semantic = Semantic::unnamed(declaration.span);
        Rc::new(self.add(self.varying(ty, declaration, semantic, meaning)))
    }

    /// Of semantics the outermost counts, and of locations the innermost.
    fn node(&mut self, ty: TypeId, declaration: Declaration<'p>, walk: &mut Walk) -> Rc<Node> {
        let annotations = declaration.annotations;
        let inherits_semantic = walk.semantic.is_some();
        if !inherits_semantic && let Some(name) = annotations.semantic {
            walk.semantic = Some(Semantic::parse(self.input.text(name.symbol), name.span));
        }
        let own_location = annotations.number(Attr::Location);
        walk.location = own_location.or(walk.location);

        let node = match self.types.get(self.types.innermost(ty)) {
            Type::Struct(_) => self.members(ty, &declaration, walk),
            Type::Numeric(..) | Type::Enum(_) | Type::Inline(_) => self.leaf(ty, declaration, walk),
            Type::Error => Node::Absent,
            // To glslang, the resources in an input struct are uniforms of their own. Here they stay unset.
            Type::Object(_) if self.input.is_legacy() => Node::Absent,
            _ => {
                let message = format!("`{}` cannot be an input or an output of this stage", self.types.name(ty));
                self.reports.error(Code::EntryPoint, declaration.span, message);
                Node::Absent
            }
        };

        if !inherits_semantic {
            walk.semantic = None;
        }
        if own_location.is_some() {
            walk.location = None;
        }
        Rc::new(node)
    }

    fn members(&mut self, ty: TypeId, outer: &Declaration<'p>, walk: &mut Walk) -> Node {
        let is_array = self.types.structure(ty).is_none();
        let was_repeating = walk.is_repeating;
        let mut members = Vec::new();
        for index in 0..self.types.member_count(ty) {
            walk.is_repeating = was_repeating || (is_array && index > 0);
            let declaration = self.member_declaration(ty, index, outer);
            members.push(self.node(self.types.member(ty, index), declaration, walk));
        }
        walk.is_repeating = was_repeating;
        Node::Members(members)
    }

    fn member_declaration(&self, ty: TypeId, index: u32, outer: &Declaration<'p>) -> Declaration<'p> {
        static NO_ANNOTATIONS: LazyLock<Annotations> = LazyLock::new(Annotations::default);
        match self.types.fields(ty).get(index as usize) {
            Some(base) if base.is_base => Declaration { annotations: &base.annotations, ..outer.clone() },
            Some(field) => Declaration {
                name: format!("{}.{}", outer.name, self.input.text(field.name)),
                is_result: false,
                parent: Some(ty),
                span: field.span,
                annotations: &field.annotations,
                modifiers: outer.modifiers.with(field.annotations.modifiers),
                ..*outer
            },
            None => Declaration {
                name: format!("{}[{index}]", outer.name),
                is_result: false,
                annotations: &NO_ANNOTATIONS,
                ..*outer
            },
        }
    }

    fn leaf(&mut self, ty: TypeId, declaration: Declaration<'p>, walk: &mut Walk) -> Node {
        let Some(semantic) = self.semantic_of(&declaration, walk) else { return Node::Absent };
        if !rules::check_varying(self.input, ty, &declaration, &semantic, self.reports) {
            return Node::Absent;
        }
        let Some(meaning) = self.meaning_of(&semantic, &declaration) else { return Node::Absent };
        let mut varying = self.varying(ty, declaration, semantic, meaning);
        if let Some(next) = &mut walk.semantic {
            next.index = next.index.saturating_add(varying.location_count);
        }

        let is_shared = walk.origin == Origin::PatchFunctionsPatch;
        match self.find_same_semantic(&varying) {
            Some(earlier) if is_shared && self.varyings[earlier].ty == ty => return Node::Leaf(earlier),
            Some(earlier) if !self.may_repeat(&varying, earlier, walk) => {
                let message = format!("the semantic `{}` is used twice", varying.semantic.spelling);
                let first = self.varyings[earlier].semantic.span;
                self.reports.error(Code::Semantic, varying.semantic.span, message).label(first, "first used here");
                return Node::Absent;
            }
            None if is_shared && varying.is_output() => {
                let message = format!("the hull shader has no output `{}`", varying.semantic.spelling);
                self.reports.error(Code::Semantic, varying.declaration.span, message);
                return Node::Absent;
            }
            _ => {}
        }

        if meaning == Meaning::User
            && let Some(location) = walk.location
        {
            varying.stated_location = Some(location);
            walk.location = Some(location.saturating_add(varying.location_count));
        }
        self.add(varying)
    }

    fn semantic_of(&mut self, declaration: &Declaration, walk: &Walk) -> Option<Semantic> {
        if walk.semantic.is_some() {
            return walk.semantic.clone();
        }
        let annotations = declaration.annotations;
        if self.input.is_legacy() || annotations.has(Attr::Builtin) || annotations.has(Attr::ExtDecorate) {
            return Some(Semantic::unnamed(declaration.span));
        }
        if self.health != Health::SyntaxErrors {
            let subject =
                if declaration.is_result { "the result".to_owned() } else { format!("`{}`", declaration.name) };
            self.reports
                .error(Code::Semantic, declaration.span, format!("{subject} needs a semantic"))
                .help("write one after a colon, as in `: TEXCOORD0`");
        }
        None
    }

    /// `None` if the value is left out of the interface, or has been reported.
    fn meaning_of(&mut self, semantic: &Semantic, declaration: &Declaration) -> Option<Meaning> {
        let point = declaration.point;
        let found = match declaration.annotations.text(Attr::Builtin) {
            // A pixel shader has no point size to read, but it may share its input struct with the stage before.
            Some("PointSize") if point == Point::PixelIn => return None,
            Some(name) => semantic::look_up(semantic::VULKAN, name, point),
            None if self.input.is_legacy() => return self.legacy_meaning(semantic, point),
            None => modern_meaning(semantic, declaration),
        };
        if found.is_none() {
            self.report_meaningless(semantic, declaration);
        }
        found
    }

    /// glslang refuses no semantic. One that it does not know is plain data where that can stand.
    fn legacy_meaning(&self, semantic: &Semantic, point: Point) -> Option<Meaning> {
        let known = semantic::look_up(semantic::SYSTEM_VALUES, &semantic.name, point)
            .or_else(|| self.direct3d9_meaning(semantic, point));
        if known.is_none() && (semantic::USER_POINTS.contains(point) || point == Point::PixelOut) {
            return Some(Meaning::User);
        }
        known
    }

    fn direct3d9_meaning(&self, semantic: &Semantic, point: Point) -> Option<Meaning> {
        if semantic.name == "POSITION" && (semantic.index > 0 || self.has_system_position) {
            return None;
        }
        semantic::look_up(semantic::LEGACY, &semantic.name, point)
    }

    fn report_meaningless(&mut self, semantic: &Semantic, declaration: &Declaration) {
        let point = declaration.point;
        let builtin = declaration.annotations.text(Attr::Builtin);
        let is_direct3d9 = self.direct3d9_meaning(semantic, point).is_some();
        let name = builtin.unwrap_or(&semantic.spelling);
        let role = if point.is_output() { "an output" } else { "an input" };
        let message = format!("`{name}` cannot be {role} of {} here", self.stage.a_shader());
        let report = self.reports.error(Code::Semantic, semantic.span, message);
        if is_direct3d9 {
            report.help(
                "the legacy dialect has Direct3D 9's semantics: set `dialect = \"legacy\"`, or pass `-Gec` to hlslc",
            );
        } else if let Some(similar) = semantic::similar(builtin.unwrap_or(&semantic.name), point) {
            report.help(format!("did you mean `{similar}`?"));
        }
    }

    fn varying(&self, ty: TypeId, declaration: Declaration<'p>, semantic: Semantic, meaning: Meaning) -> Varying<'p> {
        let is_legacy_position = self.input.is_legacy()
            && declaration.point == Point::PixelIn
            && semantic.name == "POSITION"
            && semantic.index == 0;
        Varying {
            declaration,
            semantic,
            meaning,
            ty,
            stated_location: None,
            location_count: location_count(self.types, ty),
            first_element: 0,
            is_legacy_position,
        }
    }

    fn find_same_semantic(&self, varying: &Varying) -> Option<VaryingId> {
        for (id, other) in self.varyings.entries() {
            if other.semantic.index == varying.semantic.index
                && other.declaration.point == varying.declaration.point
                && other.declaration.stream == varying.declaration.stream
                && other.semantic.name == varying.semantic.name
            {
                return Some(id);
            }
        }
        None
    }

    /// Whether `varying` may have the semantic that `earlier` has.
    fn may_repeat(&self, varying: &Varying, earlier: VaryingId, walk: &Walk) -> bool {
        if walk.is_repeating || self.input.is_legacy() || !varying.semantic.is_named() {
            return true;
        }
        if varying.meaning == Meaning::User || varying.is_output() {
            return false;
        }
        let is_same_declaration = self.varyings[earlier].semantic.span == varying.semantic.span;
        is_same_declaration || walk.origin != Origin::EntryPoint || !varying.semantic.is_system_value()
    }

    fn add(&mut self, varying: Varying<'p>) -> Node {
        if !self.fits_its_builtin(&varying) {
            let message =
                format!("`{}` cannot have the type `{}`", varying.semantic.spelling, self.types.name(varying.ty));
            self.reports.error(Code::Semantic, varying.declaration.span, message);
            return Node::Absent;
        }
        Node::Leaf(self.varyings.push(varying))
    }

    /// An input may read the first scalars of a built-in alone. An output has to give them all.
    fn fits_its_builtin(&self, varying: &Varying) -> bool {
        let declared = self.types.contents(varying.ty).leaves;
        match varying.meaning {
            Meaning::User => true,
            Meaning::Builtin { .. } if self.input.is_legacy() && declared <= 4 => true,
            Meaning::Builtin { ty, .. } if varying.is_output() => declared == self.types.contents(ty).leaves,
            Meaning::Builtin { ty, .. } => declared <= self.types.contents(ty).leaves,
            Meaning::Elements { length, .. } => declared <= length.unwrap_or(MOST_DISTANCES).into(),
        }
    }
}

fn modern_meaning(semantic: &Semantic, declaration: &Declaration) -> Option<Meaning> {
    if semantic.is_system_value() && semantic::is_known_system_value(&semantic.name) {
        return semantic::look_up(semantic::SYSTEM_VALUES, &semantic.name, declaration.point);
    }
    let is_users_own = !semantic.is_system_value() && semantic::USER_POINTS.contains(declaration.point);
    (is_users_own || declaration.annotations.has(Attr::ExtDecorate)).then_some(Meaning::User)
}

/// A location holds 16 bytes, and each row of a matrix and each element of an array starts a new one.
fn location_count(types: &Types, ty: TypeId) -> u32 {
    if let Type::Array(element, length) = types.get(ty) {
        return location_count(types, element) * length.unwrap_or(1);
    }
    let Some((scalar, shape)) = types.arithmetic(ty) else { return 1 };
    let (rows, columns) = shape.grid().unwrap_or((1, shape.len()));
    rows * (columns * scalar.bytes()).div_ceil(16)
}

fn gives_system_position(input: Input, function: &Function) -> bool {
    let mut outputs = function.params().iter().filter(|param| param.has(Modifiers::OUT));
    holds_system_position(input, function.result, &function.annotations)
        || outputs.any(|param| holds_system_position(input, param.ty, &param.annotations))
}

fn holds_system_position(input: Input, ty: TypeId, annotations: &Annotations) -> bool {
    if let Some(name) = annotations.semantic
        && input.text(name.symbol).to_ascii_uppercase().starts_with("SV_POSITION")
    {
        return true;
    }
    let fields = input.program.types.fields(ty);
    fields.iter().any(|field| holds_system_position(input, field.ty, &field.annotations))
}
