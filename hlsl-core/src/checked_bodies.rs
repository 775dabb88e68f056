//! Spares a compilation the function bodies that another has checked, and that it does not need.
//!
//! Most of a shader's tokens are the bodies of its headers' functions, and it calls few of them. Whether a body is
//! right depends only on the options and on the tokens up to the end of its top-level declaration. So where those
//! have been seen before, an inert body whose function nothing names becomes a `;` before it is parsed.

use std::hash::BuildHasher;
use std::sync::{PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::preprocess::Tokens;
use crate::source::words::{CLOSE_BRACE, OPEN_BRACE, SEMICOLON};
use crate::source::{Interner, Span, Symbol, Token, TokenKind};
use crate::{Options, Select};

/// The most top-level declarations that are remembered, which bounds the memory.
const DECLARATIONS: usize = 1 << 18;

/// The function bodies that compilations have found to be right. See [`Files::checked_bodies`](crate::Files).
///
/// Compilations that share it take less time where they start with the same headers. Their results are the same.
#[derive(Debug, Default)]
pub struct CheckedBodies {
    /// The inert bodies of a top-level declaration, by the hash of the options and of all tokens up to its end.
    known: RwLock<FxHashMap<u64, Vec<Body>>>,
}

/// The indices of a function's name and braces among the tokens.
#[derive(Clone, Copy, Debug)]
struct Body {
    name: usize,
    open: usize,
    close: usize,
}

/// A pair of braces, and the number of the top-level declaration that it is in.
struct Block {
    offset: u32,
    open: usize,
    close: usize,
    declaration: usize,
}

/// One compilation's tokens before any were dropped.
pub struct Outline<'a> {
    checked: &'a CheckedBodies,
    tokens: Vec<Token>,
    /// The key of each top-level declaration that has braces.
    keys: Vec<u64>,
    /// Sorted by offset.
    blocks: Vec<Block>,
}

impl<'a> Outline<'a> {
    /// Drops from `tokens` the bodies that need no second look. Returns whether there were any.
    pub fn thin_out(
        checked: &'a CheckedBodies,
        tokens: &mut Tokens,
        names: &Interner,
        options: &Options,
        select: &Select,
    ) -> (Self, bool) {
        let (keys, blocks) = declarations(tokens, names, options);
        let known = checked.known.read().unwrap_or_else(PoisonError::into_inner);
        let inert: Vec<_> = keys.iter().map_while(|key| known.get(key)).flatten().copied().collect();
        drop(known);

        let outline = Self { checked, tokens: std::mem::take(&mut tokens.list), keys, blocks };
        let dropped = unnamed(&outline.tokens, inert, names, select);
        let mut kept_from = 0;
        for body in &dropped {
            tokens.list.extend_from_slice(&outline.tokens[kept_from..body.open]);
            tokens.list.push(Token { symbol: SEMICOLON, ..outline.tokens[body.close] });
            kept_from = body.close + 1;
        }
        tokens.list.extend_from_slice(&outline.tokens[kept_from..]);
        let (mut rest, mut shift) = (&dropped[..], 0);
        for (index, _) in &mut tokens.pack_matrix {
            while let Some(body) = rest.first().filter(|body| body.close < *index) {
                (rest, shift) = (&rest[1..], shift + body.close - body.open);
            }
            *index = rest.first().map_or(*index, |body| body.open.min(*index)) - shift;
        }
        (outline, !dropped.is_empty())
    }

    /// Remembers the declarations that are new. `inert` has the name and the block of each inert body.
    pub fn remember(self, inert: impl Iterator<Item = (Symbol, Span)>) {
        let mut bodies = vec![Vec::new(); self.keys.len()];
        for (name, span) in inert {
            let from = self.blocks.partition_point(|block| block.offset < span.start);
            let count = self.blocks[from..].iter().take_while(|block| block.offset == span.start).count();
            // Several blocks have one offset where a macro writes or repeats them.
            if let [block] = &self.blocks[from..from + count]
                && let Some(name) = self.tokens[..block.open].iter().rposition(|token| token.symbol == name)
                && let Some(bodies) = bodies.get_mut(block.declaration)
            {
                bodies.push(Body { name, open: block.open, close: block.close });
            }
        }
        let mut known = self.checked.known.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() < DECLARATIONS {
            for (key, mut bodies) in self.keys.into_iter().zip(bodies) {
                bodies.sort_unstable_by_key(|body| body.open);
                known.entry(key).or_insert(bodies);
            }
        }
    }
}

/// The key of each top-level declaration that has braces, and all pairs of braces.
fn declarations(tokens: &Tokens, names: &Interner, options: &Options) -> (Vec<u64>, Vec<Block>) {
    let spellings: Vec<_> = (0..names.len() as u32).map(|at| FxBuildHasher.hash_one(names.text(Symbol(at)))).collect();
    let (list, spellings) = (tokens.list.as_slice(), spellings.as_slice());
    // What the defines do shows in the tokens.
    let mut hash = FxBuildHasher.hash_one(Options { defines: Vec::new(), ..options.clone() });
    let (mut keys, mut blocks, mut open, mut at) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let pragmas = tokens.pragmas.iter().map(|(index, text)| (*index, text.as_str()));
    for (end, pragma) in pragmas.chain([(list.len(), "")]) {
        while at < end {
            let symbol = list[at].symbol.0;
            hash = (hash ^ hash >> 29 ^ spellings[symbol as usize]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            if symbol == OPEN_BRACE.0 {
                open.push(at);
            } else if symbol == CLOSE_BRACE.0
                && let Some(start) = open.pop()
            {
                blocks.push(Block { offset: list[start].span.start, open: start, close: at, declaration: keys.len() });
                keys.extend(open.is_empty().then_some(hash));
            }
            at += 1;
        }
        hash = FxBuildHasher.hash_one((hash, pragma));
    }
    blocks.sort_unstable_by_key(|block| block.offset);
    (keys, blocks)
}

/// Those of `bodies` whose functions are named neither by `select` nor by any token that stays.
fn unnamed(tokens: &[Token], mut bodies: Vec<Body>, names: &Interner, select: &Select) -> Vec<Body> {
    // Each function names itself once, in its definition.
    let mut mentions = vec![0_isize; names.len()];
    let (mut by_name, mut unread, mut start) = (FxHashMap::<_, Vec<_>>::default(), Vec::new(), 0);
    for body in &bodies {
        mentions[tokens[body.name].symbol.index()] -= 1;
        by_name.entry(tokens[body.name].symbol).or_default().push(body.open..body.close);
        unread.push(start..body.open);
        start = body.close;
    }
    unread.extend((!bodies.is_empty()).then_some(start..tokens.len()));

    let mentions = mentions.as_mut_slice();
    let mut mention = |name: Symbol, unread: &mut Vec<_>| {
        mentions[name.index()] += 1;
        if mentions[name.index()] == 1 {
            unread.extend(by_name.remove(&name).unwrap_or_default());
        }
    };
    // An entry point or a patch-constant function is named by text, such as `a::main`.
    let spelt = |text: &str| names.find(text.trim_matches('"').rsplit("::").next()?);
    if let Select::Entries(entries) = select {
        entries.iter().filter_map(|entry| spelt(&entry.name)).for_each(|name| mention(name, &mut unread));
    }
    while let Some(std::ops::Range { mut start, end }) = unread.pop() {
        while start < end {
            match tokens[start].kind {
                TokenKind::Name | TokenKind::Keyword => mention(tokens[start].symbol, &mut unread),
                TokenKind::String => {
                    spelt(names.text(tokens[start].symbol)).into_iter().for_each(|name| mention(name, &mut unread));
                }
                _ => {}
            }
            start += 1;
        }
    }
    bodies.retain(|body| by_name.contains_key(&tokens[body.name].symbol));
    bodies
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Reports;
    use crate::{Files, NoIncludes, SourceFile, compile, preprocess};
    use std::sync::Arc;

    impl Files for CheckedBodies {
        fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
            NoIncludes.include(name, angled, includers)
        }

        fn checked_bodies(&self) -> Option<&CheckedBodies> {
            Some(self)
        }
    }

    #[test]
    fn only_the_bodies_that_nothing_names_are_dropped() {
        let header = "void a ( ) { } void b ( ) { a ( ) ; } void c ( ) { } struct S { void m ( ) { c ( ) ; } } ;";
        let source = |call: &str| SourceFile::new("a.hlsl", format!("{header} void main ( ) {{ {call} ( ) ; }}"));
        let (checked, options) = (CheckedBodies::default(), Options::default());
        let select = Select::Discover { fallback_stage: Some(crate::Stage::Pixel) };
        assert!(!compile(&source("c"), &checked, &options, &select).has_errors());

        let (mut names, mut reports) = (Interner::new(), Reports::new(&options));
        let (mut tokens, _) = preprocess::tokens(&source("b"), &checked, &options, None, &mut names, &mut reports);
        Outline::thin_out(&checked, &mut tokens, &names, &options, &select);
        let left: Vec<_> = tokens.list.iter().map(|token| names.text(token.symbol)).collect();
        let header = "void a ( ) { } void b ( ) { a ( ) ; } void c ( ) ; struct S { void m ( ) ; } ;";
        assert_eq!(left.join(" "), format!("{header} void main ( ) {{ b ( ) ; }} "));
    }
}
