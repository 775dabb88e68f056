//! Digests of contents, for the cache's keys, the list of outputs and the names of generated items.
//!
//! They are SipHash-1-3's 128 bits, as rustc's own fingerprints are: safe from accidents, not from forgery. SHA-256 is several
//! times slower without optimisation, and its crates take seconds to build.

use std::hash::Hash;

use siphasher::sip128::{Hasher128, SipHasher13};

/// Tells one content from every other. It is the same on every machine.
pub(crate) type Digest = [u8; 16];

/// The digest of `bytes`.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> Digest {
    SipHasher13::new().hash(bytes.as_ref()).as_bytes()
}

/// The digest of all that `value` gives a hasher. It can differ between machines.
pub(crate) fn digest_of_hash(value: &impl Hash) -> Digest {
    let mut hasher = SipHasher13::new();
    value.hash(&mut hasher);
    hasher.finish128().as_bytes()
}

/// A digest, or its first 8 bytes, as hexadecimal digits.
pub(crate) fn hex(bytes: &[u8]) -> String {
    let mut digits = String::with_capacity(2 * bytes.len());
    for word in bytes.as_chunks().0 {
        digits += &format!("{:016x}", u64::from_be_bytes(*word));
    }
    digits
}
