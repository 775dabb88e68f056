//! The bytes of a cache entry: a checksum, the key, and the value's fields in order.
//!
//! serde's derives would do this, but building them takes a large part of a user's first build.

use std::hash::Hasher;
use std::path::PathBuf;
use std::sync::Arc;

use hlsl_core::{Diagnostic, Label, Location, Severity};

use super::pack::{Pack, Share, Stored};
use crate::digest::Digest;
use crate::generate::{Binary, DefinitionCode, Generated, Home, Reloadable, WgpuItems};
use crate::job::Product;

/// A value that an entry can hold.
pub(super) trait Encoding {
    /// Appends the value to `bytes`.
    fn put(&self, bytes: &mut Vec<u8>);
    /// Removes a value from the start of `bytes`, if there is one.
    fn take(bytes: &mut &[u8]) -> Option<Self>
    where
        Self: Sized;
}

/// The bytes of `values`, one after another.
pub(super) fn encode(values: &[&dyn Encoding]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for value in values {
        value.put(&mut bytes);
    }
    bytes
}

/// The entry that holds `value` under `key`.
pub(super) fn seal(key: &Digest, value: &[u8]) -> Vec<u8> {
    [&checksum(value)[..], key, value].concat()
}

/// The bytes of the value, unless the entry is damaged or belongs to another key.
pub(super) fn unseal<'e>(key: &Digest, entry: &'e [u8]) -> Option<&'e [u8]> {
    let (sum, rest) = entry.split_first_chunk()?;
    let value = rest.strip_prefix(key)?;
    (*sum == checksum(value)).then_some(value)
}

/// Finds damage, and is faster than a digest in an unoptimised build.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mut hasher = rustc_hash::FxHasher::default();
    // Without optimisation, the hasher takes five times as long to cut the words out by itself.
    let (mut words, rest) = bytes.as_chunks();
    while let [word, later @ ..] = words {
        hasher.write_u128(u128::from_le_bytes(*word));
        words = later;
    }
    hasher.write(rest);
    hasher.write_usize(bytes.len());
    hasher.finish().to_le_bytes()
}

fn put_slice(slice: &[u8], bytes: &mut Vec<u8>) {
    slice.len().put(bytes);
    bytes.extend_from_slice(slice);
}

fn take_slice<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::take(bytes)?;
    // Without optimisation, `split_at_checked` takes several times as long.
    if length > bytes.len() {
        return None;
    }
    let slice = &bytes[..length];
    *bytes = &bytes[length..];
    Some(slice)
}

impl Encoding for bool {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(*bytes.split_off_first()? != 0)
    }
}

impl Encoding for u32 {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.to_le_bytes());
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let &[a, b, c, d, ref rest @ ..] = *bytes else { return None };
        *bytes = rest;
        Some(Self::from_le_bytes([a, b, c, d]))
    }
}

impl Encoding for usize {
    fn put(&self, bytes: &mut Vec<u8>) {
        (*self as u32).put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(u32::take(bytes)? as Self)
    }
}

impl Encoding for Digest {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_slice(self, bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        take_slice(bytes)?.try_into().ok()
    }
}

impl Encoding for Box<[u8]> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_slice(self, bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(take_slice(bytes)?.into())
    }
}

impl Encoding for String {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_slice(self.as_bytes(), bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(str::from_utf8(take_slice(bytes)?).ok()?.to_owned())
    }
}

/// A path that is not UTF-8 cannot be taken back, so a job that reads one is always a miss.
impl Encoding for PathBuf {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_slice(self.as_os_str().as_encoded_bytes(), bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(String::take(bytes)?.into())
    }
}

impl<T: Encoding> Encoding for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        for item in self {
            item.put(bytes);
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let count = usize::take(bytes)?;
        let mut items = Self::with_capacity(count.min(bytes.len()));
        while items.len() < count {
            items.push(T::take(bytes)?);
        }
        Some(items)
    }
}

impl<T: Encoding> Encoding for Arc<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        T::put(self, bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        T::take(bytes).map(Self::new)
    }
}

impl<T: Encoding> Encoding for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_some().put(bytes);
        if let Some(value) = self {
            value.put(bytes);
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let is_some = bool::take(bytes)?;
        if is_some { T::take(bytes).map(Some) } else { Some(None) }
    }
}

impl<A: Encoding, B: Encoding> Encoding for (A, B) {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::take(bytes)?, B::take(bytes)?))
    }
}

impl Encoding for Diagnostic {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.code.put(bytes);
        self.message.put(bytes);
        self.location.put(bytes);
        (self.severity == Severity::Warning).put(bytes);
        self.labels.put(bytes);
        self.help.put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let code = String::take(bytes)?;
        let message = String::take(bytes)?;
        let location = Encoding::take(bytes)?;
        let is_warning = bool::take(bytes)?;
        let mut diagnostic = Self::error(&code, message, location);
        diagnostic.severity = if is_warning { Severity::Warning } else { Severity::Error };
        diagnostic.labels = Vec::take(bytes)?;
        diagnostic.help = Vec::take(bytes)?;
        Some(diagnostic)
    }
}

/// Encodes each struct as the fields that are listed, in order. Those after a `;` are in a pack, and come back empty.
macro_rules! by_fields {
    ($($ty:ty { $($field:ident),* $(; $($packed:ident),*)? })*) => {$(
        impl Encoding for $ty {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: Encoding::take(bytes)?,)* $($($packed: Vec::new(),)*)? })
            }
        }
    )*};
}

by_fields! {
    std::ops::Range<usize> { start, end }
    Location { file, line, column, text, range }
    Label { location, message }
    Binary { path, bytes, digest }
    Reloadable { name, words, wgsl, facts }
    WgpuItems { needs, dispatch }
    DefinitionCode { key, code }
    Home { file, name, key, suffix, is_in_buffer, is_whole }
    Generated { items, names, binaries, reloadable, wgpu; definitions, homes }
    Pack { definitions, homes }
    Share { definitions, homes }
    Stored { pack_key, shares, product }
    Product { inputs, diagnostics, generated, header, includes_more_entries, named_resources }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode<T: Encoding>(key: &Digest, entry: &[u8]) -> Option<T> {
        T::take(&mut unseal(key, entry)?)
    }

    fn product() -> Product {
        let location = Location { file: "a.hlsl".into(), line: 3, column: 2, text: "\tx;".into(), range: 1..2 };
        let mut warning = Diagnostic::error("unused", "`x` is unused", Some(location.clone()));
        warning.severity = Severity::Warning;
        warning.labels.push(Label { location, message: "here".into() });
        warning.help.push("remove it".into());
        let binaries = vec![Binary { path: "a.main.spv".into(), bytes: [3, 2, 35, 7].into(), digest: [9; 16] }];
        let generated =
            Generated { items: "const A: u8 = 0;".into(), names: vec!["é".into()], binaries, ..Generated::default() };
        Product {
            inputs: vec!["a.hlsl".into()],
            diagnostics: vec![warning],
            generated: Some(generated),
            ..Product::default()
        }
    }

    #[test]
    fn a_product_comes_back_as_it_went_in() {
        assert_eq!(decode(&[1; 16], &seal(&[1; 16], &encode(&[&product()]))), Some(product()));
    }

    #[test]
    fn any_truncation_flipped_bit_or_other_key_is_a_miss() {
        let entry = seal(&[1; 16], &encode(&[&product()]));
        assert_eq!(decode::<Product>(&[2; 16], &entry), None);
        for at in 0..entry.len() {
            assert_eq!(decode::<Product>(&[1; 16], &entry[..at]), None);
            for bit in 0..8 {
                let mut damaged = entry.clone();
                damaged[at] ^= 1 << bit;
                assert_eq!(decode::<Product>(&[1; 16], &damaged), None);
            }
        }
    }
}
