//! Numbers each distinct spelling. It has its own table because `HashMap` is slow at opt-level 0.

use std::sync::LazyLock;

use super::words;

/// An interned spelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

impl Symbol {
    /// The empty spelling.
    pub const EMPTY: Self = words::NOTHING;

    /// A number below [`Interner::len`], for tables indexed by symbol.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    start: usize,
    end: usize,
    hash: u32,
}

#[derive(Clone, Debug)]
pub struct Interner {
    text: String,
    entries: Vec<Entry>,
    /// Open addressing: each slot holds an entry's index or `VACANT`. At most half are taken.
    slots: Vec<u32>,
    longest: usize,
}

const VACANT: u32 = u32::MAX;

impl Default for Interner {
    fn default() -> Self {
        Self::new()
    }
}

impl Interner {
    /// An interner that holds the spellings of [`words`].
    pub fn new() -> Self {
        static WORDS: LazyLock<Interner> = LazyLock::new(|| {
            let mut interner =
                Interner { text: String::new(), entries: Vec::new(), slots: vec![VACANT; 1024], longest: 0 };
            for word in words::SPELLINGS {
                interner.intern(word);
            }
            interner
        });
        WORDS.clone()
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        self.intern_in(text, 0, text.len(), hash(text.as_bytes(), 0, text.len()))
    }

    /// Interns `text[start..end]`.
    pub fn intern_range(&mut self, text: &str, start: usize, end: usize) -> Symbol {
        self.intern_in(text, start, end, hash(text.as_bytes(), start, end))
    }

    /// Interns a symbol of `other`.
    pub fn import(&mut self, other: &Self, symbol: Symbol) -> Symbol {
        let Entry { start, end, hash } = other.entries[symbol.index()];
        self.intern_in(&other.text, start, end, hash)
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        let bytes = text.as_bytes();
        self.probe(bytes, 0, bytes.len(), hash(bytes, 0, bytes.len())).ok()
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        let entry = self.entries[symbol.index()];
        &self.text[entry.start..entry.end]
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The length of the longest spelling.
    pub fn longest(&self) -> usize {
        self.longest
    }

    fn intern_in(&mut self, text: &str, start: usize, end: usize, hash: u32) -> Symbol {
        let slot = match self.probe(text.as_bytes(), start, end, hash) {
            Ok(symbol) => return symbol,
            Err(slot) => slot,
        };
        let (index, at) = (self.entries.len() as u32, self.text.len());
        self.text.push_str(&text[start..end]);
        self.entries.push(Entry { start: at, end: at + (end - start), hash });
        self.slots[slot] = index;
        self.longest = self.longest.max(end - start);
        if index as usize * 2 >= self.slots.len() {
            self.grow();
        }
        Symbol(index)
    }

    /// The symbol of `bytes[start..end]`, or the slot where it belongs.
    fn probe(&self, bytes: &[u8], start: usize, end: usize, hash: u32) -> Result<Symbol, usize> {
        let (slots, entries, known) = (self.slots.as_slice(), self.entries.as_slice(), self.text.as_bytes());
        let mask = slots.len() - 1;
        let mut slot = hash as usize & mask;
        while slots[slot] != VACANT {
            let entry = &entries[slots[slot] as usize];
            if entry.hash == hash && entry.end - entry.start == end - start {
                let (mut ours, mut theirs) = (entry.start, start);
                while theirs < end && known[ours] == bytes[theirs] {
                    ours += 1;
                    theirs += 1;
                }
                if theirs == end {
                    return Ok(Symbol(slots[slot]));
                }
            }
            slot = (slot + 1) & mask;
        }
        Err(slot)
    }

    fn grow(&mut self) {
        self.slots = vec![VACANT; self.slots.len() * 4];
        let slots = self.slots.as_mut_slice();
        let mask = slots.len() - 1;
        for (index, entry) in self.entries.iter().enumerate() {
            let mut slot = entry.hash as usize & mask;
            while slots[slot] != VACANT {
                slot = (slot + 1) & mask;
            }
            slots[slot] = index as u32;
        }
    }
}

/// FNV-1a, with the high bits folded into the low ones that choose a slot.
#[inline(always)]
fn hash(bytes: &[u8], mut at: usize, end: usize) -> u32 {
    let mut hash = 0x811c_9dc5_u32;
    while at < end {
        hash = (hash ^ bytes[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash ^ (hash >> 15)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_words_have_their_constants() {
        let interner = Interner::new();
        assert_eq!(interner.len(), words::COUNT as usize, "a spelling is listed twice");
        assert_eq!(interner.find("while"), Some(words::WHILE));
        assert_eq!(interner.text(Symbol::default()), "");
    }

    #[test]
    fn symbols_survive_growth() {
        let mut interner = Interner::new();
        let symbols: Vec<_> = (0..10_000).map(|n| interner.intern(&format!("name{n}"))).collect();
        for (n, &symbol) in symbols.iter().enumerate() {
            assert_eq!(interner.intern(&format!("name{n}")), symbol);
            assert_eq!(interner.text(symbol), format!("name{n}"));
        }
        assert_eq!(interner.find("name10000"), None);
    }
}
