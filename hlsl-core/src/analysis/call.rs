//! The signatures of the call around a position.

use super::declarations::Syntax;
use super::front::{self, Front, Spot};
use super::journal::{Builtin, MacroEvent, Meaning};
use super::mentions::{callee_span, macro_parameters};
use super::tokens::FileTokens;
use super::{Signature, builtin};
use crate::check::notes::{Callee, Entity};
use crate::source::{Span, Symbol};
use crate::syntax::ast::Name;
use crate::{SourceFile, Unit};

/// How many parentheses that belong to no call are looked past.
const MOST_GROUPS: usize = 16;

/// A call that is being written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Call {
    /// The overloads. There is at least one.
    pub signatures: Vec<Signature>,
    /// The overload that the call has chosen, or else the first that takes enough arguments.
    pub signature: usize,
    /// The argument that the position is in, from 0.
    pub argument: usize,
}

/// The innermost call of a function, a method or a macro whose parentheses hold byte `offset` of `file`.
pub fn call_at(unit: Unit, file: &SourceFile, offset: usize) -> Option<Call> {
    let tokens = FileTokens::of(file);
    let innermost = tokens.open_call(tokens.from(offset))?;
    front::run(unit, |front| {
        let file = front.file_index(file)?;
        let open_calls = std::iter::successors(Some(innermost), |inner| tokens.open_call(inner.callee + 1));
        open_calls.take(MOST_GROUPS).find_map(|open| {
            let spot = Spot { file, offset: tokens.all()[open.callee].span.start as usize, is_pasted: false };
            let mut call = call_of(front, tokens.text(open.callee), spot)?;
            call.argument = open.commas;
            let has_room = |signature: &Signature| open.commas < signature.parameters.len();
            if !has_room(&call.signatures[call.signature]) && open.commas > 0 {
                call.signature = call.signatures.iter().position(has_room).unwrap_or(call.signature);
            }
            Some(call)
        })
    })
}

fn call_of(front: &Front, name: &str, spot: Spot) -> Option<Call> {
    let symbol = front.names.find(name)?;
    let mut callees: Vec<Callee> = Vec::new();
    let mut builtins = Vec::new();
    let mut chosen = None;
    for each in
        front.journal.uses.iter().filter(|each| each.name.symbol == symbol && front.spot(each.name) == Some(spot))
    {
        match &each.meaning {
            Meaning::Candidates { callees: candidates, is_intrinsic } => {
                callees.clone_from(candidates);
                if *is_intrinsic {
                    builtins = builtin::signatures(front, name, Builtin::Function);
                }
            }
            Meaning::Declared(declaration) => {
                if let Entity::Functions(set) = declaration.entity {
                    callees = front.findings.scopes.overloads(set).to_vec();
                }
            }
            &Meaning::Called(function) => chosen = Some(front.findings.program[function].span),
            &Meaning::Builtin(which) => builtins = builtin::signatures(front, name, which),
            Meaning::Redeclares(_) => {}
        }
    }
    let spans: Vec<Span> = callees.into_iter().map(|callee| callee_span(front, callee)).collect();
    let mut call = Call { signatures: Vec::new(), signature: 0, argument: 0 };
    for span in spans {
        if let Some(id) = front.declarations.at(span)
            && let Syntax::Function(function) = front.declarations.all[id].syntax
        {
            if chosen == Some(span) {
                call.signature = call.signatures.len();
            }
            call.signatures.push(Signature { documentation: front.comment(id), ..front.signature(id, function) });
        }
    }
    call.signatures.extend(builtins);
    // A macro's call that is not closed, or lacks arguments, leaves no note.
    if call.signatures.is_empty() {
        call.signatures.extend(macro_signature(front, symbol, spot));
    }
    (!call.signatures.is_empty()).then_some(call)
}

/// That of the last function-like macro of this name, unless `spot` is its definition.
fn macro_signature(front: &Front, symbol: Symbol, spot: Spot) -> Option<Signature> {
    let definition = front.journal.macros.iter().rev().find_map(|event| match event {
        MacroEvent::Define(tokens) if tokens[0].is(symbol) && macro_parameters(tokens).is_some() => Some(tokens),
        _ => None,
    })?;
    let span = definition[0].span;
    if front.spot(Name { symbol, span }) == Some(spot) {
        return None;
    }
    Some(Signature { documentation: front.sources.doc_comment(span), ..front.macro_signature(definition)? })
}
