//! Checks attributes against their table.

use crate::attribute::{Annotations, Argument, Attr, Attribute, PLAIN, Row, VULKAN, subject};
use crate::check::Checker;
use crate::check::overload::no_match::count_arguments;
use crate::check::type_expr::is_row_major;
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports, Warning, suggest};
use crate::syntax::ast::{self, Modifiers, Name};

impl<'a> Checker<'a> {
    /// All that a declaration of the kind `subject` says beside its name and its type.
    pub fn annotations(
        &mut self,
        attributes: &'a [ast::Attribute],
        subject: u8,
        modifiers: Modifiers,
        semantic: Option<Name>,
    ) -> Annotations {
        let attributes = self.attributes(attributes, subject);
        Annotations { modifiers, row_major: is_row_major(modifiers, self.options), semantic, attributes }
    }

    /// Those of `attributes` that are right and have an effect. The wrong ones are reported.
    pub fn attributes(&mut self, attributes: &'a [ast::Attribute], subject: u8) -> Vec<Attribute> {
        if attributes.is_empty() {
            return Vec::new();
        }
        let checked = attributes.iter().filter_map(|attribute| self.attribute(attribute, subject)).collect_vec();
        if !self.is_legacy() {
            check_conflicts(&checked, self.reports);
        }
        checked
    }

    fn attribute(&mut self, syntax: &'a ast::Attribute, subject: u8) -> Option<Attribute> {
        let name = self.text(syntax.name.symbol);
        let span = syntax.name.span;
        let is_vulkan = syntax.namespace.is_some_and(|namespace| self.text(namespace) == "vk");
        let table = if is_vulkan { VULKAN } else { PLAIN };
        let Some(&Row { name, kind, arguments, subjects }) =
            table.iter().find(|row| row.name.eq_ignore_ascii_case(name))
        else {
            let message = format!("unknown attribute `{name}` is ignored");
            let similar = suggest(name, table.iter().map(|row| row.name));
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
        let parameters = Parameters::parse(arguments);
        let count = syntax.args.len();
        if !parameters.accepts(count) {
            self.error(Code::InvalidAttribute, span, format!("`{name}` takes {}, not {count}", parameters.describe()));
            return None;
        }
        if kind == Attr::Ignored {
            return None;
        }
        let mut args = Vec::with_capacity(count);
        for (index, &arg) in syntax.args.iter().enumerate() {
            args.push(self.attribute_argument(name, parameters.kind(index), arg)?);
        }
        let attribute = Attribute { kind, args, span };
        let problem = match kind {
            Attr::WaveSize => wave_size_error(&attribute),
            Attr::OutputControlPoints if !self.is_legacy() && !matches!(attribute.number(0), Some(1..=32)) => {
                Some("a patch has from 1 to 32 control points")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            self.error(Code::InvalidAttribute, span, problem);
        }
        Some(attribute)
    }

    fn attribute_argument(&mut self, name: &str, kind: ArgumentKind, arg: ast::ExprId) -> Option<Argument> {
        let syntax = &self.ast[arg];
        match kind {
            ArgumentKind::Expr => return Some(Argument::Expr(self.expr(arg))),
            ArgumentKind::Text => {
                if let ast::ExprKind::String(text) = &syntax.kind {
                    return Some(Argument::Text(text.clone()));
                }
                self.error(Code::InvalidAttribute, syntax.span, format!("`{name}` takes a string"));
            }
            ArgumentKind::Number => {
                if let Ok(number) = u32::try_from(self.integer_constant(arg, "an attribute's argument")?) {
                    return Some(Argument::Number(number));
                }
                self.error(Code::OutOfRange, syntax.span, format!("`{name}` takes an unsigned 32-bit number"));
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
enum ArgumentKind {
    Number,
    Text,
    Expr,
}

/// The arguments that an attribute takes.
struct Parameters {
    kinds: Vec<ArgumentKind>,
    required: usize,
    /// The last may be given any number of times.
    repeats: bool,
}

impl Parameters {
    /// Reads the notation of the attributes' tables.
    fn parse(pattern: &str) -> Self {
        let mut kinds = Vec::new();
        for letter in pattern.bytes().filter(u8::is_ascii_alphabetic) {
            kinds.push(match letter {
                b's' => ArgumentKind::Text,
                b'e' => ArgumentKind::Expr,
                _ => ArgumentKind::Number,
            });
        }
        Self { required: pattern.find('?').unwrap_or(kinds.len()), repeats: pattern.ends_with('*'), kinds }
    }

    fn accepts(&self, count: usize) -> bool {
        count >= self.required && (self.repeats || count <= self.kinds.len())
    }

    fn kind(&self, index: usize) -> ArgumentKind {
        self.kinds[index.min(self.kinds.len() - 1)]
    }

    fn describe(&self) -> String {
        if self.repeats {
            format!("at least {}", count_arguments(self.required, self.required))
        } else {
            count_arguments(self.required, self.kinds.len())
        }
    }
}

/// Something that a declaration's attributes can decide only one way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Decision {
    Unrolling,
    Flattening,
    Stage,
    WaveSize,
    FrontStencil,
    BackStencil,
    BlockKind,
    Binding,
}

impl Decision {
    fn made_by(kind: Attr) -> Option<Self> {
        use spirv::ExecutionMode::{StencilRefGreaterFrontAMD, StencilRefLessFrontAMD, StencilRefUnchangedFrontAMD};
        Some(match kind {
            Attr::Unroll | Attr::Loop => Self::Unrolling,
            Attr::Branch | Attr::Flatten => Self::Flattening,
            Attr::Shader => Self::Stage,
            Attr::WaveSize => Self::WaveSize,
            Attr::Stencil(StencilRefUnchangedFrontAMD | StencilRefGreaterFrontAMD | StencilRefLessFrontAMD) => {
                Self::FrontStencil
            }
            Attr::Stencil(_) => Self::BackStencil,
            Attr::PushConstant | Attr::ShaderRecord => Self::BlockKind,
            Attr::Binding => Self::Binding,
            _ => return None,
        })
    }
}

fn check_conflicts(attributes: &[Attribute], reports: &mut Reports) {
    let mut firsts: Vec<&Attribute> = Vec::new();
    for attribute in attributes {
        let Some(decision) = Decision::made_by(attribute.kind) else { continue };
        let Some(first) = firsts.iter().find(|first| Decision::made_by(first.kind) == Some(decision)) else {
            firsts.push(attribute);
            continue;
        };
        // `[unroll(n)]` is only a hint, so its count need not agree.
        if first.kind != attribute.kind || (first.args != attribute.args && first.kind != Attr::Unroll) {
            reports
                .error(Code::InvalidAttribute, first.span, "another attribute contradicts this one")
                .label(attribute.span, "this is the other");
        }
    }
}

fn wave_size_error(attribute: &Attribute) -> Option<&'static str> {
    let least = attribute.number(0)?;
    let most = attribute.number(1).unwrap_or(least);
    let preferred = attribute.number(2).unwrap_or(least);
    if [least, most, preferred].iter().any(|size| !size.is_power_of_two() || !(4..=128).contains(size)) {
        Some("a wave's size is a power of two from 4 to 128")
    } else if !(least..=most).contains(&preferred) {
        Some("`WaveSize` takes a minimum, a maximum, and a preferred size between them")
    } else {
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
