//! The rules that tie a global's attributes, register and offset to its type.

use crate::attribute::Attr;
use crate::check::entry::discovery::Discovery;
use crate::check::name::builtin::descriptor_heap;
use crate::check::name::scope::ScopeId;
use crate::diagnostic::{Code, Reports};
use crate::reflect::Dimension;
use crate::source::Interner;
use crate::syntax::ast::{Declarator, Modifiers, PackOffset, Register, RegisterSlot};
use crate::typed::{Program, Variable};
use crate::types::{Object, Shape, TypeId, Types};
use crate::{Dialect, Options, image_format};

/// The bytes of a register of a `cbuffer`.
const REGISTER_BYTES: u32 = 16;

/// Checks a global before it is added to `program`.
pub struct GlobalRules<'c> {
    pub program: &'c Program,
    pub names: &'c Interner,
    pub options: &'c Options,
    pub reports: &'c mut Reports,
}

impl GlobalRules<'_> {
    /// Applies every rule to a variable of `scope`. FXC and glslang overlook nearly all of them.
    pub fn check(&mut self, variable: &Variable, declarator: &Declarator, scope: ScopeId) {
        self.check_image_format(variable);
        if self.options.dialect == Dialect::Legacy {
            return;
        }
        self.check_pack_offset(variable.ty, declarator);
        let model = self.options.shader_model;
        let has_heaps = (model.major, model.minor) >= (6, 6);
        if variable.has(Modifiers::STATIC) && is_subpass_input(&self.program.types, variable.ty) {
            self.reports.error(Code::InvalidDeclaration, variable.span, "a subpass input cannot be `static`");
        } else if has_heaps && scope == ScopeId::GLOBAL && descriptor_heap(self.names.text(variable.name)).is_some() {
            self.reports.error(Code::InvalidDeclaration, variable.span, "this name is built in since Shader Model 6.6");
        } else {
            self.check_builtin_variable(variable);
        }
        check_registers(&self.program.types, variable, &declarator.registers, self.reports);
        self.check_constant_registers(variable.ty, &declarator.registers);
    }

    /// Direct3D 9 has registers for floats, booleans and integers.
    fn check_constant_registers(&mut self, ty: TypeId, registers: &[Register]) {
        if !ty.is_numeric() {
            return;
        }
        for register in registers {
            if let Some(RegisterSlot { letter: b's' | b't' | b'u', .. }) = register.slot {
                let message = format!("`{}` is no resource, so it takes a `c` register", self.program.types.name(ty));
                self.reports.error(Code::Binding, register.span, message);
            }
        }
    }

    fn check_pack_offset(&mut self, ty: TypeId, declarator: &Declarator) {
        let Some(PackOffset { bytes, span }) = declarator.pack_offset else { return };
        let start = bytes % REGISTER_BYTES;
        if start == 0 {
            return;
        }
        let fits = match self.program.types.arithmetic(ty) {
            Some((_, shape @ Shape::Matrix(..))) => shape.grid().is_none(),
            Some((scalar, shape)) => start + scalar.bytes() * shape.len() <= REGISTER_BYTES,
            None => false,
        };
        if !fits {
            self.reports
                .error(Code::Layout, span, format!("`{}` cannot start at this component", self.program.types.name(ty)))
                .help("what does not fit in the rest of a register starts at `.x`");
        }
    }

    fn check_builtin_variable(&mut self, variable: &Variable) {
        const BOTH_WAYS: &str = "a built-in is an input or an output, not both";
        let input = variable.annotations.get(Attr::ExtBuiltinInput);
        let output = variable.annotations.get(Attr::ExtBuiltinOutput);
        let Some(attribute) = input.or(output) else { return };
        let opposite = if input.is_some() { Attr::ExtBuiltinOutput } else { Attr::ExtBuiltinInput };
        let mut others = self.program.globals.iter().map(|global| &global.variable);
        if let Some(other) = others.find(|other| other.annotations.number(opposite) == attribute.number(0)) {
            self.reports
                .error(Code::InvalidAttribute, attribute.span, BOTH_WAYS)
                .label(other.span, "this is the other declaration");
            return;
        }
        let message = if input.is_some() && output.is_some() {
            BOTH_WAYS
        } else if !variable.has(Modifiers::STATIC) {
            "a built-in variable is `static`"
        } else if input.is_some() && !variable.has(Modifiers::CONST) {
            "a built-in input is `const`"
        } else {
            return;
        };
        self.reports.error(Code::InvalidDeclaration, variable.span, message);
    }

    fn check_image_format(&mut self, variable: &Variable) {
        let Some(attribute) = variable.annotations.get(Attr::ImageFormat) else { return };
        let name = attribute.text(0).expect("the attribute's row asks for a string");
        let Some(format) = image_format::named(name) else {
            self.reports
                .error(Code::InvalidAttribute, attribute.span, format!("`{name}` is not an image format"))
                .help(image_format::SPELLING_HELP);
            return;
        };
        let types = &self.program.types;
        let Some(Object::Image(kind, element)) = types.object(types.innermost(variable.ty)) else { return };
        if kind.is_storage()
            && self.options.dialect != Dialect::Legacy
            && let Some(message) = image_format::mismatch(name, format, element)
        {
            self.reports.error(Code::Resource, variable.span, message).label(attribute.span, "the format is set here");
        }
    }
}

/// Whether `ty` is a `SubpassInput` or a `SubpassInputMS`.
pub fn is_subpass_input(types: &Types, ty: TypeId) -> bool {
    matches!(types.object(ty), Some(Object::Image(kind, _)) if kind.dimension == Dimension::Subpass)
}

/// Checks that a resource has one register, of its own class.
pub fn check_registers(types: &Types, variable: &Variable, registers: &[Register], reports: &mut Reports) {
    let Some(object) = types.object(types.innermost(variable.ty)) else { return };
    let Some(class) = object.register_class() else { return };
    let expected = b"btsu"[class as usize];
    let letter = |register: &Register| register.slot.map(|slot| slot.letter);

    let mut own = registers.iter().filter(|register| register.profile.is_none() && letter(register) == Some(expected));
    if let Some(first) = own.next()
        && let Some(other) = own.find(|other| other.slot != first.slot || other.space != first.space)
    {
        reports.error(Code::Binding, other.span, "a resource has one register").label(first.span, "this is the first");
    }

    // A texture and a sampler may have each other's letter.
    let fits = |letter: u8| letter == expected || matches!((letter, expected), (b's', b't') | (b't', b's'));
    if let Some(first) = registers.first()
        && !registers.iter().any(|register| letter(register).is_none_or(fits))
    {
        let message = format!("`{}` takes a `{}` register", types.name(variable.ty), char::from(expected));
        reports.error(Code::Binding, first.span, message);
    }
}

/// A shader has one block of push constants, so only a file with several shaders can declare more.
pub fn check_push_constants(discovery: &Discovery, reports: &mut Reports) {
    let globals = discovery.program.globals.iter();
    let mut attributes = globals.filter_map(|global| global.variable.annotations.get(Attr::PushConstant));
    if let Some(first) = attributes.next()
        && let Some(second) = attributes.next()
        && discovery.free_functions().filter(|&id| discovery.stages.looks_like_entry(id)).count() < 2
    {
        reports
            .error(Code::Binding, second.span, "a shader has one block of push constants")
            .label(first.span, "this is the first");
    }
}
