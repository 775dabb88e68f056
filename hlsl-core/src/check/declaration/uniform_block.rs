//! The blocks that hold uniform variables: `cbuffer`, `tbuffer` and `$Globals`.

use crate::attribute::{Annotations, Attr, subject};
use crate::check::Checker;
use crate::check::name::scope::{Kind, ScopeId};
use crate::diagnostic::Code;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Declarator, Item, Modifiers, Register};
use crate::typed::{GlobalId, Storage, Variable};
use crate::types::{Field, Object, Type, TypeId};

impl<'a> Checker<'a> {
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
        self.program[block].last_member = Some(GlobalId(self.program.globals.len() as u32 - 1));
    }

    /// `$Globals`. It takes its place among the resources where its first member is declared.
    pub fn loose_uniforms(&mut self, span: Span) -> GlobalId {
        if let Some(block) = self.program.loose_uniforms {
            return block;
        }
        let name = self.names.intern("$Globals");
        let block = self.in_scope(ScopeId::GLOBAL, |it| it.block(name, span, false, Annotations::default(), &[]));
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
        self.check_registers(&variable, registers);
        self.add_global(variable, Storage::Block, registers)
    }

    pub fn block_type(&self, block: GlobalId) -> TypeId {
        match self.types().object(self.program[block].variable.ty) {
            Some(Object::Constant { element, .. }) => element,
            _ => TypeId::ERROR,
        }
    }

    /// Whether a uniform of this type is a member of a block.
    pub fn takes_room(&self, ty: TypeId) -> bool {
        let contents = self.types().contents(ty);
        contents.has_data || !contents.has_objects
    }

    pub fn uniform_field(&mut self, variable: &Variable, declarator: &Declarator, block: GlobalId) -> Field {
        let mut field = Field::new(variable.name, variable.span, variable.ty, variable.annotations.clone());
        field.offset = variable.annotations.number(Attr::Offset);
        if self.program.loose_uniforms == Some(block) {
            if let Some(ast::PackOffset { span, .. }) = declarator.pack_offset.filter(|_| !self.is_legacy()) {
                self.error(Code::InvalidDeclaration, span, "`packoffset` belongs in a `cbuffer`");
            }
            // All stages share one `$Globals`, which cannot follow the separate numberings of several.
            let shared = |register: &&Register| register.profile.is_none() || !self.ast.has_constants_by_stage;
            let mut slots = declarator.registers.iter().filter(shared).filter_map(|register| register.slot);
            if let Some((_, number)) = slots.find(|slot| slot.0 == b'c') {
                (field.offset, field.on_register) = (Some(number.saturating_mul(16)), true);
            }
        } else if let Some(ast::PackOffset { bytes: offset, .. }) = declarator.pack_offset {
            field.offset = field.offset.or(Some(offset));
        }
        field
    }

    pub fn add_block_field(&mut self, block: TypeId, field: Field) -> u32 {
        let span = field.span;
        let index = self.program.types.add_field(block, field);
        if self.reports.error_count() == 0 {
            self.within_type_limits(block, span);
        }
        index
    }
}
