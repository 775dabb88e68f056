//! The table of macros, with `#define` and `#undef`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Preprocessor;
use super::builtin::Builtin;
use crate::diagnostic::{Code, Warning};
use crate::source::words::*;
use crate::source::{Span, Symbol, Token, TokenKind};

#[derive(Default)]
pub struct Macro {
    pub name: Span,
    /// How many it has, if it is function-like. A variadic macro's last takes all further arguments.
    pub parameters: Option<usize>,
    pub variadic: bool,
    /// Its parameters are [`TokenKind::Parameter`].
    pub body: Vec<Token>,
    /// The body has a `__VA_OPT__`.
    pub has_optional: bool,
    /// The body has no parameter, `#` or `##`.
    pub is_plain: bool,
    /// What the sources know it as.
    pub definition: u32,
    pub builtin: Option<Builtin>,
}

/// An index into the table. A redefinition gets a new one.
#[derive(Clone, Copy)]
pub struct MacroId(pub u32);

#[derive(Default)]
pub struct Macros {
    /// Each macro, and whether its replacement is being read.
    table: Vec<(Rc<Macro>, bool)>,
    by_name: Vec<Option<MacroId>>,
    /// What `#pragma push_macro` has saved.
    saved: FxHashMap<Symbol, Vec<Option<MacroId>>>,
}

/// The names that are macros.
#[derive(Clone, Copy)]
pub struct MacroNames<'a>(&'a [Option<MacroId>]);

impl MacroNames<'_> {
    #[inline(always)]
    pub fn get(self, name: Symbol) -> Option<MacroId> {
        if name.index() < self.0.len() { self.0[name.index()] } else { None }
    }

    #[inline(always)]
    pub fn has(self, name: Symbol) -> bool {
        self.get(name).is_some()
    }
}

impl Macros {
    #[inline(always)]
    pub fn names(&self) -> MacroNames<'_> {
        MacroNames(self.by_name.as_slice())
    }

    pub fn get(&self, id: MacroId) -> &Rc<Macro> {
        &self.table[id.0 as usize].0
    }

    pub fn is_active(&self, id: MacroId) -> bool {
        self.table[id.0 as usize].1
    }

    pub fn set_active(&mut self, id: MacroId, active: bool) {
        self.table[id.0 as usize].1 = active;
    }

    pub fn insert(&mut self, name: Symbol, definition: Macro) {
        self.bind(name, Some(MacroId(self.table.len() as u32)));
        self.table.push((Rc::new(definition), false));
    }

    fn bind(&mut self, name: Symbol, id: Option<MacroId>) {
        if name.index() >= self.by_name.len() {
            self.by_name.resize(2 * name.index(), None);
        }
        self.by_name[name.index()] = id;
    }

    pub fn save(&mut self, name: Symbol) {
        let id = self.names().get(name);
        self.saved.entry(name).or_default().push(id);
    }

    /// Undoes all changes since the last [`save`](Self::save), if there was one.
    pub fn restore(&mut self, name: Symbol) -> Option<()> {
        let id = self.saved.get_mut(&name)?.pop()?;
        self.bind(name, id);
        Some(())
    }
}

/// A function-like macro's parameter list.
#[derive(Default)]
struct Parameters {
    positions: FxHashMap<Symbol, u32>,
    variadic: bool,
}

type Outcome<T> = Result<T, (Span, &'static str)>;

impl Preprocessor<'_> {
    pub(super) fn define(&mut self, keyword: Token, operands: &[Token]) {
        let Some(name) = self.macro_name(keyword, operands) else { return };
        let mut new = match parse(name, &operands[1..]) {
            Ok(new) => new,
            Err((span, message)) => {
                self.reports.error(Code::Macro, span, message);
                return;
            }
        };
        if let Some(old) = self.macros.names().get(name.symbol).map(|id| self.macros.get(id))
            && !is_same(old, &new)
        {
            let message = format!("the macro `{}` is redefined", self.names.text(name.symbol));
            self.reports.warning(Warning::MacroRedefined, name.span, message).label(old.name, "the earlier definition");
        }
        new.definition = self.input.sources.add_definition(name.span, &new.body);
        self.macros.insert(name.symbol, new);
    }

    pub(super) fn undefine(&mut self, keyword: Token, operands: &[Token]) {
        if let Some(name) = self.macro_name(keyword, operands) {
            self.no_more(keyword, &operands[1..]);
            self.macros.bind(name.symbol, None);
        }
    }
}

/// The macro whose name is followed by `rest`.
fn parse(name: Token, rest: &[Token]) -> Outcome<Macro> {
    if name.is(DEFINED) {
        return Err((name.span, "`defined` cannot be the name of a macro"));
    }
    let (parameters, body) = match rest {
        [open, ..] if open.is(OPEN_PAREN) && !open.spaced => parameters(rest).map(|(list, body)| (Some(list), body))?,
        _ => (None, rest),
    };
    let mut new = Macro { name: name.span, body: body.to_vec(), is_plain: true, ..Macro::default() };
    if let Some(Parameters { positions, variadic }) = parameters {
        (new.parameters, new.variadic) = (Some(positions.len()), variadic);
        for token in new.body.iter_mut().filter(|token| token.is_word()) {
            if let Some(&position) = positions.get(&token.symbol) {
                (token.kind, token.symbol, new.is_plain) = (TokenKind::Parameter, Symbol(position), false);
            }
        }
    }
    let body = new.body.as_slice();
    for (at, token) in body.iter().enumerate() {
        if token.is(HASH_HASH) {
            new.is_plain = false;
            if at == 0 || at + 1 == body.len() {
                return Err((token.span, "`##` needs a token on each side"));
            }
        } else if new.variadic && token.is(VA_OPT) {
            (new.is_plain, new.has_optional) = (false, true);
            let group =
                optional_group(&body[at..]).ok_or((token.span, "`__VA_OPT__` needs its tokens in parentheses"))?;
            if group.first().into_iter().chain(group.last()).any(|edge| edge.is(HASH_HASH)) {
                return Err((token.span, "`##` needs a token on each side"));
            }
        } else if token.is(HASH)
            && new.parameters.is_some()
            && body.get(at + 1).is_none_or(|next| next.kind != TokenKind::Parameter)
        {
            return Err((token.span, "`#` must be followed by one of the macro's parameters"));
        }
    }
    Ok(new)
}

/// The list that `tokens` start with, from its `(`, and the tokens after it.
fn parameters(tokens: &[Token]) -> Outcome<(Parameters, &[Token])> {
    let end = Token::new(TokenKind::End, Symbol::EMPTY, tokens[tokens.len() - 1].span.after());
    let token = |at: usize| tokens.get(at).unwrap_or(&end);
    let (mut list, mut at) = (Parameters::default(), 1);
    while at > 1 || !token(at).is(CLOSE_PAREN) {
        let parameter = token(at);
        let name = match parameter.symbol {
            ELLIPSIS => VA_ARGS,
            name if parameter.is_word() => name,
            _ => return Err((parameter.span, "expected the name of a macro parameter")),
        };
        if list.positions.insert(name, list.positions.len() as u32).is_some() {
            return Err((parameter.span, "the macro already has a parameter with this name"));
        }
        at += usize::from(parameter.is_word());
        list.variadic = token(at).is(ELLIPSIS);
        at += usize::from(list.variadic);
        match token(at).symbol {
            CLOSE_PAREN => break,
            COMMA if !list.variadic => at += 1,
            _ if list.variadic => return Err((token(at).span, "expected `)` after `...`")),
            _ => return Err((token(at).span, "expected `,` or `)` after a macro parameter")),
        }
    }
    Ok((list, &tokens[at + 1..]))
}

fn is_same(old: &Macro, new: &Macro) -> bool {
    let spelling = |(at, token): (usize, &Token)| (token.kind, token.symbol, at > 0 && token.spaced);
    (old.parameters, old.variadic, old.builtin.is_some()) == (new.parameters, new.variadic, false)
        && old.body.iter().enumerate().map(spelling).eq(new.body.iter().enumerate().map(spelling))
}

/// What is between the parentheses after the `__VA_OPT__` that `tokens` start with.
pub fn optional_group(tokens: &[Token]) -> Option<&[Token]> {
    let mut depth = 0;
    let close = tokens[1..].iter().position(|token| {
        depth += i32::from(token.is(OPEN_PAREN)) - i32::from(token.is(CLOSE_PAREN));
        depth <= 0
    })?;
    tokens.get(2..=close).filter(|_| close > 0)
}
