//! Digests of contents, for the cache's keys, the list of outputs and the names of generated items.
//!
//! They are SipHash's 128 bits, as rustc's own fingerprints are: safe from accidents, not from forgery. SHA-256 is half as
//! fast without optimisation, and its crates take seconds to build.

use siphasher::sip128::SipHasher24;

/// Tells one content from every other. It is the same on every machine.
pub(crate) type Digest = [u8; 16];

/// The digest of `bytes`.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> Digest {
    SipHasher24::new().hash(bytes.as_ref()).as_bytes()
}

/// A digest, or its first 8 bytes, as hexadecimal digits.
pub(crate) fn hex(bytes: &[u8]) -> String {
    let mut digits = String::with_capacity(2 * bytes.len());
    for word in bytes.as_chunks().0 {
        digits += &format!("{:016x}", u64::from_be_bytes(*word));
    }
    digits
}
