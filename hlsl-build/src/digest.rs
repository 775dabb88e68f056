//! Digests of contents, for the cache's keys, the list of outputs and the names of generated items.
//!
//! They are SipHash-1-3's 128 bits, as rustc's own fingerprints are: safe from accidents, not from forgery. A build hashes
//! megabytes without optimisation, where `siphasher` takes twice as long as this and `sha2` ten times.

use std::hash::{Hash, Hasher};

/// Tells one content from every other. It is the same on every machine.
pub(crate) type Digest = [u8; 16];

/// The digest of `bytes`.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> Digest {
    sip_hash(bytes.as_ref())
}

/// With a key of zeros.
fn sip_hash(bytes: &[u8]) -> Digest {
    let mut v0: u64 = 0x736f_6d65_7073_6575;
    let mut v1: u64 = 0x646f_7261_6e64_6f6d ^ 0xee;
    let mut v2: u64 = 0x6c79_6765_6e65_7261;
    let mut v3: u64 = 0x7465_6462_7974_6573;
    // At opt-level 0 a function would be a call, and so is `rotate_left`.
    macro_rules! mix {
        ($sum:ident, $other:ident, $bits:literal) => {
            $sum = $sum.wrapping_add($other);
            $other = ($other << $bits | $other >> (64 - $bits)) ^ $sum;
        };
    }
    macro_rules! round {
        () => {
            mix!(v0, v1, 13);
            mix!(v2, v3, 16);
            v0 = v0 << 32 | v0 >> 32;
            mix!(v0, v3, 21);
            mix!(v2, v1, 17);
            v2 = v2 << 32 | v2 >> 32;
        };
    }

    let (words, tail) = bytes.as_chunks();
    let mut last = [0; 8];
    last[..tail.len()].copy_from_slice(tail);
    last[7] = bytes.len() as u8;
    for mut words in [words, &[last]] {
        while let [word, later @ ..] = words {
            let word = u64::from_le_bytes(*word);
            v3 ^= word;
            round!();
            v0 ^= word;
            words = later;
        }
    }
    let mut digest = 0;
    v2 ^= 0xee;
    for shift in [0, 64] {
        for _ in 0..3 {
            round!();
        }
        digest |= u128::from(v0 ^ v1 ^ v2 ^ v3) << shift;
        v1 ^= 0xdd;
    }
    digest.to_le_bytes()
}

/// The digest of all that `value` gives a hasher. It can differ between machines.
pub(crate) fn digest_of_hash(value: &impl Hash) -> Digest {
    struct Bytes(Vec<u8>);
    impl Hasher for Bytes {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }

        fn finish(&self) -> u64 {
            0
        }
    }
    let mut bytes = Bytes(Vec::with_capacity(1024));
    value.hash(&mut bytes);
    digest(bytes.0)
}

/// A digest, or its first 8 bytes, as hexadecimal digits.
pub(crate) fn hex(bytes: &[u8]) -> String {
    let mut digits = String::with_capacity(2 * bytes.len());
    for word in bytes.as_chunks().0 {
        digits += &format!("{:016x}", u64::from_be_bytes(*word));
    }
    digits
}

#[cfg(test)]
mod tests {
    use siphasher::sip128::SipHasher13;

    #[test]
    fn it_is_sip_hash_at_every_length() {
        let bytes: Vec<u8> = (0..300_u32).map(|at| (at * 167 + 13) as u8).collect();
        for length in 0..bytes.len() {
            assert_eq!(super::digest(&bytes[..length]), SipHasher13::new().hash(&bytes[..length]).as_bytes());
        }
    }
}
