//! The tokens of the units that a batch has compiled, as a tree, in which a new unit finds how much of it is old.

use crate::source::Token;

/// How many tokens after an item may decide how it is parsed. No rule of the parser looks that far past a `;` or a `}`.
pub const LOOKAHEAD: usize = 6;

/// A `C` is kept at some ends of items. The first branch, if there is any, starts at the first token.
pub struct History<C> {
    branches: Vec<Branch<C>>,
}

/// The tokens of one unit, from the first in which it differs from all before it.
struct Branch<C> {
    /// The index of that token in the unit.
    start: usize,
    tokens: Vec<Token>,
    /// The ends of the items whose lookahead ends in `tokens`, ascending.
    item_ends: Vec<ItemEnd<C>>,
    /// The indices of the branches that leave this one.
    forks: Vec<usize>,
}

struct ItemEnd<C> {
    /// The index of the token after the item.
    end: usize,
    checkpoints: Vec<C>,
}

/// What a unit has in common with earlier ones.
pub struct Common {
    /// The number of tokens.
    pub length: usize,
    /// The branches that it follows.
    path: Vec<Followed>,
}

struct Followed {
    branch: usize,
    /// How many of the branch's `item_ends` the unit has too.
    item_count: usize,
}

impl<C> History<C> {
    /// A history of no units.
    pub fn new() -> Self {
        Self { branches: Vec::new() }
    }

    /// The longest start of `tokens` that an earlier unit had.
    pub fn common(&self, tokens: &[Token]) -> Common {
        let mut common = Common { length: 0, path: Vec::new() };
        let mut next = if self.branches.is_empty() { None } else { Some(0) };
        while let Some(index) = next {
            let branch = &self.branches[index];
            common.length += common_length(&branch.tokens, &tokens[branch.start..]);
            let item_count = branch.item_ends.partition_point(|item| item.end + LOOKAHEAD <= common.length);
            common.path.push(Followed { branch: index, item_count });
            next = branch.forks.iter().copied().find(|&fork| {
                let fork = &self.branches[fork];
                fork.start == common.length && common_length(&fork.tokens[..1], &tokens[fork.start..]) == 1
            });
        }
        common
    }

    /// The last checkpoint in `common` that `fits`.
    pub fn last_checkpoint(&self, common: &Common, fits: &dyn Fn(&C) -> bool) -> Option<&C> {
        for followed in common.path.iter().rev() {
            for item in self.branches[followed.branch].item_ends[..followed.item_count].iter().rev() {
                if let Some(checkpoint) = item.checkpoints.iter().find(|checkpoint| fits(checkpoint)) {
                    return Some(checkpoint);
                }
            }
        }
        None
    }

    /// The end of the last item in `common`, and the checkpoints there.
    pub fn last_item(&mut self, common: &Common) -> Option<(usize, &mut Vec<C>)> {
        let followed = common.path.iter().rfind(|followed| followed.item_count > 0)?;
        let item = &mut self.branches[followed.branch].item_ends[followed.item_count - 1];
        Some((item.end, &mut item.checkpoints))
    }

    /// Adds a unit that has `tokens` after those in `common`. `item_ends` has at least the ends of the items in them.
    pub fn add(&mut self, common: &Common, tokens: Vec<Token>, item_ends: &[usize]) {
        if tokens.is_empty() {
            return;
        }
        let start = common.length;
        let mut branch = Branch { start, tokens, item_ends: Vec::new(), forks: Vec::new() };
        for &end in item_ends {
            if end + LOOKAHEAD > start && end + LOOKAHEAD <= start + branch.tokens.len() {
                branch.item_ends.push(ItemEnd { end, checkpoints: Vec::new() });
            }
        }
        let index = self.branches.len();
        self.branches.push(branch);
        if let Some(parent) = common.path.last() {
            self.branches[parent.branch].forks.push(index);
        }
    }
}

/// How many tokens the two start with that are the same in all that the parser reads.
fn common_length(mut left: &[Token], mut right: &[Token]) -> usize {
    let length = left.len();
    // At opt-level 0, slice patterns are several times faster than indices or iterators.
    while let [a, left_rest @ ..] = left
        && let [b, right_rest @ ..] = right
        && a.symbol.0 == b.symbol.0
        && a.span.start == b.span.start
        && a.span.end == b.span.end
        && a.span.origin == b.span.origin
        && a.kind as u8 == b.kind as u8
    {
        left = left_rest;
        right = right_rest;
    }
    length - left.len()
}
