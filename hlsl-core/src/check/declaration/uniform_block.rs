//! The blocks that hold uniform variables: `cbuffer`, `tbuffer` and `$Globals`.

use crate::attribute::{Annotations, Attr, subject};
use crate::check::Checker;
use crate::check::declaration::global_rules::check_registers;
use crate::check::name::scope::{Kind, ScopeId};
use crate::diagnostic::Code;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Declarator, Item, Modifiers, Register, RegisterSlot};
use crate::typed::{GlobalId, Program, Storage, Variable};
use crate::types::{Field, Object, Type, TypeId, Types};

impl<'a> Checker<'a> {
    /// Checks a `cbuffer` or a `tbuffer`. Its members are declared in the scope around it.
    pub fn buffer_item(&mut self, buffer: &'a ast::Buffer) {
        let name = buffer.name;
        if self.scopes.kind(self.scope) != Kind::Namespace {
            self.error(Code::InvalidDeclaration, name.span, "a buffer is declared outside functions and structs");
        }
        let annotations = self.annotations(&buffer.attributes, subject::BUFFER, Modifiers::default(), None);
        let block = self.block(name.symbol, name.span, buffer.is_texture_buffer, annotations, &buffer.registers);
        for member in &buffer.members {
            match member {
                Item::Variables(variables) => self.global_variables(variables, Some(block)),
                _ => self.item(member),
            }
        }
        self.program[block].last_member = self.program.globals.handles().next_back();
    }

    /// `$Globals`. It takes its place among the resources where its first member is declared.
    pub fn loose_uniforms(&mut self, span: Span) -> GlobalId {
        if let Some(block) = self.program.loose_uniforms {
            return block;
        }
        let name = self.names.intern("$Globals");
        let block =
            self.in_scope(ScopeId::GLOBAL, |checker| checker.block(name, span, false, Annotations::default(), &[]));
        *self.program.loose_uniforms.insert(block)
    }

    fn block(
        &mut self,
        name: Symbol,
        span: Span,
        texture: bool,
        annotations: Annotations,
        registers: &[Register],
    ) -> GlobalId {
        let element = self.new_struct(self.text(name).to_owned(), span);
        let ty = self.program.types.intern(Type::Object(Object::Constant { element, texture }));
        let variable = Variable::new(name, span, ty, annotations);
        if !self.is_legacy() {
            check_registers(&self.program.types, &variable, registers, self.reports);
        }
        self.add_global(variable, Storage::Block, registers)
    }

    /// The field that holds a uniform variable in `block`, at the offset that its declaration states.
    pub fn uniform_field(&mut self, variable: &Variable, declarator: &Declarator, block: GlobalId) -> Field {
        let mut field = Field::new(variable.name, variable.span, variable.ty, variable.annotations.clone());
        field.offset = variable.annotations.number(Attr::Offset);
        if self.program.loose_uniforms == Some(block) {
            self.refuse_pack_offset(declarator);
            if let Some(number) = constant_register(&declarator.registers, self.ast.has_constants_by_stage) {
                field.offset = Some(number.saturating_mul(16));
                field.on_register = true;
            }
        } else if let Some(offset) = declarator.pack_offset {
            field.offset.get_or_insert(offset.bytes);
        }
        field
    }

    /// Reports the `packoffset` of a variable that is in no `cbuffer`, if it has one.
    pub fn refuse_pack_offset(&mut self, declarator: &Declarator) {
        if let Some(offset) = declarator.pack_offset
            && !self.is_legacy()
        {
            self.error(Code::InvalidDeclaration, offset.span, "`packoffset` belongs in a `cbuffer`");
        }
    }

    /// Adds a field to a block's struct, and returns its index.
    pub fn add_block_field(&mut self, block: TypeId, field: Field) -> u32 {
        let span = field.span;
        let index = self.program.types.add_field(block, field);
        if !self.reports.has_errors() {
            self.within_type_limits(block, span);
        }
        index
    }
}

/// The struct that a block holds.
pub fn block_type(program: &Program, block: GlobalId) -> TypeId {
    match program.types.object(program[block].variable.ty) {
        Some(Object::Constant { element, .. }) => element,
        _ => unreachable!("a block is made with the type of a constant buffer"),
    }
}

/// Whether a uniform of this type is a member of a block, as all are that hold more than resources.
pub fn is_block_member(types: &Types, ty: TypeId) -> bool {
    let contents = types.contents(ty);
    contents.has_data || !contents.has_objects
}

/// The 3 of `register(c3)`.
fn constant_register(registers: &[Register], has_constants_by_stage: bool) -> Option<u32> {
    for register in registers {
        // All stages share one `$Globals`, which cannot follow the separate numberings of several.
        if let Some(RegisterSlot { letter: b'c', number }) = register.slot
            && (register.profile.is_none() || !has_constants_by_stage)
        {
            return Some(number);
        }
    }
    None
}
