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

/// Where a spelling is in the interner's text.
#[derive(Clone, Copy, Debug)]
struct Entry {
    start: u32,
    length: u32,
    hash: u32,
}

/// The hash of the bytes that have been added.
#[derive(Clone, Copy)]
pub struct Hash(u32);

impl Hash {
    pub const EMPTY: Self = Self(0x811c_9dc5);

    /// FNV-1a, with a product that cannot overflow, because `wrapping_mul` is a call at opt-level 0.
    #[inline(always)]
    pub const fn add(self, byte: u8) -> Self {
        Self(((self.0 ^ byte as u32) as u64 * 0x0100_0193) as u32)
    }

    /// The hash of `bytes`.
    pub const fn of(bytes: &[u8]) -> Self {
        let mut hash = Self::EMPTY;
        let mut at = 0;
        while at < bytes.len() {
            hash = hash.add(bytes[at]);
            at += 1;
        }
        hash
    }

    /// A slot in a table whose length is a power of two. The high bits are folded into the low ones.
    #[inline(always)]
    pub const fn slot(self, slots: usize) -> usize {
        (self.0 ^ (self.0 >> 15)) as usize & (slots - 1)
    }
}

/// The spellings of one file or of one compilation, each with its [`Symbol`].
#[derive(Clone, Debug)]
pub struct Interner {
    /// All spellings, end to end.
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
        Self::with_capacity(256)
    }

    /// The same, with room for `count` more of a usual length.
    pub fn with_capacity(count: usize) -> Self {
        static WORDS: LazyLock<Interner> = LazyLock::new(|| {
            let mut interner =
                Interner { text: String::new(), entries: Vec::new(), slots: vec![VACANT; 1024], longest: 0 };
            for word in words::SPELLINGS {
                interner.intern(word);
            }
            interner
        });
        let mut text = String::with_capacity(WORDS.text.len() + 12 * count);
        let mut entries = Vec::with_capacity(WORDS.entries.len() + count);
        text.push_str(&WORDS.text);
        entries.extend_from_slice(&WORDS.entries);
        Self { text, entries, slots: WORDS.slots.clone(), longest: WORDS.longest }
    }

    /// The symbol of `text`, which is added if it is new.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.intern_hashed(text, 0, text.len(), Hash::of(text.as_bytes()))
    }

    /// Interns a symbol of `other`.
    pub fn import(&mut self, other: &Self, symbol: Symbol) -> Symbol {
        let Entry { start, length, hash } = other.entries.as_slice()[symbol.index()];
        self.intern_hashed(&other.text, start as usize, (start + length) as usize, Hash(hash))
    }

    /// The symbol of `text`, if it has one.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.probe(text.as_bytes(), 0, text.len(), Hash::of(text.as_bytes())).ok()
    }

    /// The spelling of `symbol`.
    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        let entry = self.entries.as_slice()[symbol.index()];
        &self.text[entry.start as usize..(entry.start + entry.length) as usize]
    }

    /// The length of the spelling of `symbol`.
    #[inline(always)]
    pub fn length(&self, symbol: Symbol) -> usize {
        self.entries.as_slice()[symbol.index()].length as usize
    }

    /// The hash of the spelling of `symbol`.
    pub fn hash(&self, symbol: Symbol) -> Hash {
        Hash(self.entries.as_slice()[symbol.index()].hash)
    }

    /// The number of symbols.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The length of the longest spelling.
    pub fn longest(&self) -> usize {
        self.longest
    }

    /// Interns `text[start..end]`, of which `hash` is the hash.
    #[inline(always)]
    pub fn intern_hashed(&mut self, text: &str, start: usize, end: usize, hash: Hash) -> Symbol {
        match self.probe(text.as_bytes(), start, end, hash) {
            Ok(symbol) => symbol,
            Err(slot) => self.insert(&text[start..end], hash, slot),
        }
    }

    /// The symbol of `bytes[start..end]`, or the slot where it belongs.
    #[inline(always)]
    fn probe(&self, bytes: &[u8], start: usize, end: usize, hash: Hash) -> Result<Symbol, usize> {
        let slots = self.slots.as_slice();
        let entries = self.entries.as_slice();
        let mut slot = hash.slot(slots.len());
        while slots[slot] != VACANT {
            let entry = &entries[slots[slot] as usize];
            if entry.hash == hash.0 && entry.length as usize == end - start && self.is_at(entry, bytes, start) {
                return Ok(Symbol(slots[slot]));
            }
            slot = (slot + 1) & (slots.len() - 1);
        }
        Err(slot)
    }

    /// Whether the spelling of `entry` is at `start` in `bytes`. Without optimisation, comparing slices takes longer.
    #[inline(always)]
    fn is_at(&self, entry: &Entry, bytes: &[u8], start: usize) -> bool {
        let text = self.text.as_bytes();
        let mut own = entry.start as usize;
        let end = own + entry.length as usize;
        let mut at = start;
        while own < end && text[own] == bytes[at] {
            own += 1;
            at += 1;
        }
        own == end
    }

    fn insert(&mut self, text: &str, hash: Hash, slot: usize) -> Symbol {
        let index = self.entries.len() as u32;
        self.entries.push(Entry { start: self.text.len() as u32, length: text.len() as u32, hash: hash.0 });
        self.text.push_str(text);
        self.slots[slot] = index;
        self.longest = self.longest.max(text.len());
        if index as usize * 2 >= self.slots.len() {
            self.grow();
        }
        Symbol(index)
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![VACANT; self.slots.len() * 4];
        let slots = self.slots.as_mut_slice();
        for (index, entry) in self.entries.iter().enumerate() {
            let mut slot = Hash(entry.hash).slot(slots.len());
            while slots[slot] != VACANT {
                slot = (slot + 1) & (slots.len() - 1);
            }
            slots[slot] = index as u32;
        }
    }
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
