//! The syntax of effect files. It is skipped, except for the shaders that it compiles.

use super::Parser;
use super::ast::{Name, PassShader, TypeExprId, TypeExprKind};
use crate::diagnostic::Code;
use crate::source::words::*;
use crate::types::{BuiltinType, builtin_type};

/// Direct3D's ray-tracing subobjects, which describe a pipeline and are no part of a module.
const SUBOBJECTS: [&str; 9] = [
    "GlobalRootSignature",
    "LocalRootSignature",
    "ProceduralPrimitiveHitGroup",
    "RaytracingPipelineConfig",
    "RaytracingPipelineConfig1",
    "RaytracingShaderConfig",
    "StateObjectConfig",
    "SubobjectToExportsAssociation",
    "TriangleHitGroup",
];

fn is_technique(word: &str) -> bool {
    ["technique", "technique10", "technique11"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

impl Parser<'_> {
    /// Skips a technique, a group of them or a subobject, if one is next.
    pub(super) fn skip_effect_item(&mut self) -> bool {
        if !self.at_name() || self.scopes.find(self.token.symbol).is_type() {
            return false;
        }
        if is_technique(self.text()) || self.text() == "fxgroup" {
            self.effect_block("", 0);
        } else if SUBOBJECTS.contains(&self.text()) || self.text() == "stateblock" {
            self.advance();
            self.skip_value("");
            self.semicolon();
        } else {
            return false;
        }
        true
    }

    /// A group, a technique or a pass: the `number`th in the technique called `outer`, if it is a pass.
    fn effect_block(&mut self, outer: &str, number: usize) {
        let keyword = self.take_name().symbol;
        let peak = self.descend();
        let own = match self.optional_name() {
            Some(name) => self.names.text(name.symbol).to_owned(),
            None => number.to_string(),
        };
        let is_pass = self.names.text(keyword).eq_ignore_ascii_case("pass");
        let name = if is_pass { format!("{outer}_{own}") } else { own };
        if self.at(LESS) {
            self.skip_effect_annotations();
        }
        let open = self.token.span;
        let mut inner_blocks = 0;
        self.expect(OPEN_BRACE);
        while !self.at(CLOSE_BRACE) && !self.at_end() {
            if !is_pass && (self.text().eq_ignore_ascii_case("pass") || is_technique(self.text())) {
                self.effect_block(&name, inner_blocks);
                inner_blocks += 1;
            } else {
                self.skip_effect_part(&name);
            }
        }
        self.close(CLOSE_BRACE, open);
        self.ascend(peak);
    }

    /// Skips a token, a bracketed group or a compile expression, which is recorded under the name `pass`.
    fn skip_effect_part(&mut self, pass: &str) {
        let close = match self.token.symbol {
            OPEN_BRACE => CLOSE_BRACE,
            OPEN_PAREN => CLOSE_PAREN,
            ASM if self.peek(1).is(OPEN_BRACE) => {
                self.advance();
                return self.skip_brackets(CLOSE_BRACE);
            }
            COMPILE if self.peek(1).is_name() && self.peek(2).is_name() && self.peek(3).is(OPEN_PAREN) => {
                self.advance();
                let profile = self.take_name();
                return self.pass_shader(pass, profile);
            }
            COMPILE_SHADER if self.peek(1).is(OPEN_PAREN) && self.peek(4).is_name() && self.peek(5).is(OPEN_PAREN) => {
                self.advance();
                let open = self.advance();
                let profile = self.name("a profile");
                self.expect(COMMA);
                self.pass_shader(pass, profile);
                return self.close(CLOSE_PAREN, open);
            }
            _ => {
                self.advance();
                return;
            }
        };
        let open = self.advance();
        let peak = self.descend();
        while !matches!(self.token.symbol, CLOSE_BRACE | CLOSE_PAREN | NOTHING) {
            self.skip_effect_part(pass);
        }
        self.close(close, open);
        self.ascend(peak);
    }

    /// Records the call `function(args)` that is next.
    fn pass_shader(&mut self, pass: &str, profile: Name) {
        let function = self.take_name();
        let args = self.arguments();
        if !self.has_failed() {
            self.ast.pass_shaders.push(PassShader { pass: pass.to_owned(), profile, function, args });
        }
    }

    /// Skips the state block or the effect object's value that follows the declarator `name`, if there is one.
    pub(super) fn skip_effect_value(&mut self, ty: TypeExprId, name: Name) -> bool {
        let TypeExprKind::Name(type_name) = self.ast[ty].kind else { return false };
        let is_effect_value = match self.token.symbol {
            OPEN_BRACE => matches!(
                builtin_type(self.names.text(type_name), self.options),
                Some(BuiltinType::Object(_) | BuiltinType::Image(_))
            ),
            EQUAL if self.peek(1).is(SAMPLER_STATE) && self.peek(2).is(OPEN_BRACE) => true,
            EQUAL => self.scopes.is_effect_type(type_name),
            _ => false,
        };
        if is_effect_value {
            let object = self.names.text(name.symbol).to_owned();
            self.skip_value(&object);
        }
        is_effect_value
    }

    /// Skips the value of the effect object `name`.
    fn skip_value(&mut self, name: &str) {
        while !matches!(self.token.symbol, COMMA | SEMICOLON | CLOSE_BRACE | NOTHING) {
            let is_block = self.at(OPEN_BRACE);
            self.skip_effect_part(name);
            if is_block && !self.at(ASM) {
                break;
            }
        }
    }

    /// Skips `< type name = value; … >`.
    pub(super) fn skip_effect_annotations(&mut self) {
        let open = self.advance();
        let mut depth = 0_usize;
        while !self.at_end() {
            if depth == 0 && self.eat_greater() {
                return;
            }
            match self.token.symbol {
                LESS => depth += 1,
                GREATER => depth -= 1,
                SEMICOLON => depth = 0,
                _ => {}
            }
            self.advance();
        }
        self.fail(Code::Syntax, open, "these annotations have no closing `>`");
    }
}
