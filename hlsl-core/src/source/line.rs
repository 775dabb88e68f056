//! Finds the ends of lines, which are `\n`, `\r\n` or `\r`.

/// Where the line that holds byte `at` ends, before its line break.
pub fn end(bytes: &[u8], mut at: usize) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 255;
    while let Some(&chunk) = bytes[at..].first_chunk() {
        // Eight bytes at a time. The lowest bit that is set marks the first byte that is `\r` or below.
        let word = u64::from_le_bytes(chunk);
        let controls = word.wrapping_sub(EACH_BYTE * (b'\r' as u64 + 1)) & !word & (EACH_BYTE * 0x80);
        if controls == 0 {
            at += 8;
            continue;
        }
        at += controls.trailing_zeros() as usize / 8;
        if matches!(bytes[at], b'\n' | b'\r') {
            return at;
        }
        at += 1;
    }
    while at < bytes.len() && !matches!(bytes[at], b'\n' | b'\r') {
        at += 1;
    }
    at
}

/// Where each line starts.
pub fn starts(bytes: &[u8]) -> Vec<u32> {
    let mut starts = Vec::with_capacity(bytes.len() / 24 + 1);
    let mut at = 0;
    while at <= bytes.len() {
        starts.push(at as u32);
        at = end(bytes, at) + 1;
        if at < bytes.len() && bytes[at - 1] == b'\r' && bytes[at] == b'\n' {
            at += 1;
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_break_is_found_at_every_place_in_a_word() {
        for (length, line_break) in (0..20).flat_map(|length| [(length, '\n'), (length, '\r')]) {
            let line: String = "a\t\u{e}\0é".chars().cycle().take(length).collect();
            assert_eq!(end(format!("{line}{line_break}and the next line\n").as_bytes(), 0), line.len());
            assert_eq!(end(line.as_bytes(), 0), line.len());
        }
    }

    #[test]
    fn each_kind_of_break_starts_one_line() {
        assert_eq!(starts(b"a\nb\r\nc\r\rd\n"), [0, 2, 5, 7, 8, 10]);
        assert_eq!(starts(b""), [0]);
    }
}
