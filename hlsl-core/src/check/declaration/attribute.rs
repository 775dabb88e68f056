//! Checks attributes against their table.

use crate::attribute::{Annotations, Argument, Attr, Attribute, PLAIN, Row, VULKAN, subject};
use crate::check::Checker;
use crate::check::overload::no_match::count_arguments;
use crate::diagnostic::{Code, Warning};
use crate::syntax::ast::{self, Modifiers, Name};

impl<'a> Checker<'a> {
    pub fn annotations(
        &mut self,
        attributes: &'a [ast::Attribute],
        subject: u8,
        modifiers: Modifiers,
        semantic: Option<Name>,
    ) -> Annotations {
        let attributes = self.attributes(attributes, subject);
        Annotations { modifiers, row_major: self.is_row_major(modifiers), semantic, attributes }
    }

    pub fn attributes(&mut self, attributes: &'a [ast::Attribute], subject: u8) -> Vec<Attribute> {
        if attributes.is_empty() {
            return Vec::new();
        }
        let checked: Vec<_> = attributes.iter().filter_map(|attribute| self.attribute(attribute, subject)).collect();
        if !self.is_legacy() {
            self.check_conflicts(&checked);
        }
        checked
    }

    fn check_conflicts(&mut self, attributes: &[Attribute]) {
        let mut firsts: [Option<&Attribute>; 8] = [None; 8];
        for attribute in attributes {
            let Some(choice) = choice(attribute.kind) else { continue };
            let first = *firsts[choice].get_or_insert(attribute);
            // `[unroll(n)]` is only a hint, so its count need not agree.
            if first.kind != attribute.kind || (first.args != attribute.args && first.kind != Attr::Unroll) {
                self.error(Code::InvalidAttribute, first.span, "another attribute contradicts this one")
                    .label(attribute.span, "this is the other");
            }
        }
    }

    fn attribute(&mut self, syntax: &'a ast::Attribute, subject: u8) -> Option<Attribute> {
        let (name, span) = (self.text(syntax.name.symbol), syntax.name.span);
        let is_vulkan = syntax.namespace.is_some_and(|namespace| self.text(namespace) == "vk");
        let table = if is_vulkan { VULKAN } else { PLAIN };
        let Some(&Row { name, kind, arguments: pattern, subjects }) =
            table.iter().find(|row| row.name.eq_ignore_ascii_case(name))
        else {
            let message = format!("unknown attribute `{name}` is ignored");
            let similar = crate::diagnostic::suggest(name, table.iter().map(|row| row.name));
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
            let expected = match pattern.ends_with('*') {
                true => format!("at least {}", count_arguments(least, least)),
                false => count_arguments(least, kinds.len()),
            };
            self.error(Code::InvalidAttribute, span, format!("`{name}` takes {expected}, not {count}"));
            return None;
        }
        if kind == Attr::Ignored {
            return None;
        }
        let argument = |(index, &arg)| self.attribute_argument(name, kinds[usize::min(index, kinds.len() - 1)], arg);
        let args = syntax.args.iter().enumerate().map(argument).collect::<Option<_>>()?;
        let attribute = Attribute { kind, args, span };
        if let Some(problem) = wave_size_fault(&attribute) {
            self.error(Code::InvalidAttribute, span, problem);
        }
        Some(attribute)
    }

    fn attribute_argument(&mut self, name: &str, kind: u8, arg: ast::ExprId) -> Option<Argument> {
        let syntax = &self.ast.exprs[arg.0 as usize];
        match (kind, &syntax.kind) {
            (b's', ast::ExprKind::String(text)) => return Some(Argument::Text(text.clone())),
            (b's', _) => self.error(Code::InvalidAttribute, syntax.span, format!("`{name}` takes a string")),
            (b'e', _) => return Some(Argument::Expr(self.expr(arg))),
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

/// Attributes that make the same choice have the same number.
fn choice(kind: Attr) -> Option<usize> {
    use spirv::ExecutionMode::*;
    Some(match kind {
        Attr::Unroll | Attr::Loop => 0,
        Attr::Branch | Attr::Flatten => 1,
        Attr::Shader => 2,
        Attr::WaveSize => 3,
        Attr::Stencil(StencilRefUnchangedFrontAMD | StencilRefGreaterFrontAMD | StencilRefLessFrontAMD) => 4,
        Attr::Stencil(_) => 5,
        Attr::PushConstant | Attr::ShaderRecord => 6,
        Attr::Binding => 7,
        _ => return None,
    })
}

fn wave_size_fault(attribute: &Attribute) -> Option<&'static str> {
    let least = attribute.number(0).filter(|_| attribute.kind == Attr::WaveSize)?;
    // A maximum or a preference of 0 stands for none.
    let [most, preferred] = [1, 2].map(|at| attribute.number(at).filter(|&size| size != 0).unwrap_or(least));
    if [least, most, preferred].iter().any(|size| !size.is_power_of_two() || !(4..=128).contains(size)) {
        return Some("a wave's size is a power of two from 4 to 128");
    }
    (!(least..=most).contains(&preferred))
        .then_some("`WaveSize` takes a minimum, a maximum, and a preferred size between them")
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
