//! Checks attributes against their table.

use super::Checker;
use crate::attribute::{Annotations, Argument, Attr, Attribute, PLAIN, VULKAN, subject};
use crate::diagnostic::{Code, Warning};
use crate::syntax::ast::{self, Modifiers, Name};

impl<'a> Checker<'a> {
    pub(super) fn annotations(
        &mut self,
        attributes: &'a [ast::Attribute],
        subject: u8,
        modifiers: Modifiers,
        semantic: Option<Name>,
    ) -> Annotations {
        let attributes = self.attributes(attributes, subject);
        Annotations { modifiers, row_major: self.is_row_major(modifiers), semantic, attributes }
    }

    pub(super) fn attributes(&mut self, attributes: &'a [ast::Attribute], subject: u8) -> Vec<Attribute> {
        if attributes.is_empty() {
            return Vec::new();
        }
        attributes.iter().filter_map(|attribute| self.attribute(attribute, subject)).collect()
    }

    fn attribute(&mut self, syntax: &'a ast::Attribute, subject: u8) -> Option<Attribute> {
        let (name, span) = (self.text(syntax.name.symbol), syntax.name.span);
        let is_vulkan = syntax.namespace.is_some_and(|namespace| self.text(namespace) == "vk");
        let table = if is_vulkan { VULKAN } else { PLAIN };
        let Some(&(name, kind, pattern, subjects)) = table.iter().find(|row| row.0.eq_ignore_ascii_case(name)) else {
            let message = format!("unknown attribute `{name}` is ignored");
            let similar = crate::diagnostic::suggest(name, table.iter().map(|row| row.0));
            let report = self.reports.warning(Warning::UnknownAttribute, span, message);
            if let Some(similar) = similar {
                report.help(format!("did you mean `{similar}`?"));
            }
            return None;
        };
        if subjects & subject == 0 {
            let message = format!("`{name}` does not apply to {}", subject_name(subject));
            if is_vulkan && !self.is_legacy() {
                self.error(Code::InvalidAttribute, span, message);
            } else {
                self.reports.warning(Warning::UnknownAttribute, span, message);
            }
            return None;
        }
        let kinds: Vec<u8> = pattern.bytes().filter(u8::is_ascii_alphabetic).collect();
        let least = pattern.find('?').unwrap_or(kinds.len());
        let count = syntax.args.len();
        if count < least || (count > kinds.len() && !pattern.ends_with('*')) {
            let expected = if count < least { format!("at least {least}") } else { format!("at most {}", kinds.len()) };
            self.error(Code::InvalidAttribute, span, format!("`{name}` takes {expected} arguments, not {count}"));
            return None;
        }
        if kind == Attr::Ignored {
            return None;
        }
        let argument = |(index, &arg)| self.attribute_argument(name, kinds[usize::min(index, kinds.len() - 1)], arg);
        let args = syntax.args.iter().enumerate().map(argument).collect::<Option<_>>()?;
        Some(Attribute { kind, args, span })
    }

    fn attribute_argument(&mut self, name: &str, kind: u8, arg: ast::ExprId) -> Option<Argument> {
        let syntax = &self.ast.exprs[arg.0 as usize];
        match (kind, &syntax.kind) {
            (b's', ast::ExprKind::String(text)) => return Some(Argument::Text(text.clone())),
            (b's', _) => self.error(Code::InvalidAttribute, syntax.span, format!("`{name}` takes a string")),
            (b'e', _) => return Some(Argument::Expr(self.expr(arg).0)),
            _ => match u32::try_from(self.integer_constant(arg, "an attribute's argument")?) {
                Ok(number) => return Some(Argument::Number(number)),
                Err(_) => {
                    self.error(Code::OutOfRange, syntax.span, format!("`{name}` takes an unsigned 32-bit number"))
                }
            },
        };
        None
    }
}

fn subject_name(subject: u8) -> &'static str {
    match subject {
        subject::STATEMENT => "a statement",
        subject::FUNCTION => "a function",
        subject::PARAMETER => "a parameter",
        subject::FIELD => "a member",
        subject::GLOBAL => "a global variable",
        subject::LOCAL => "a local variable",
        subject::BUFFER => "a buffer",
        _ => "a type",
    }
}
