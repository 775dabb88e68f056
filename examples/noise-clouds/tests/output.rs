//! The example runs, with the library's octaves as the elements of its own buffer.

#[test]
fn it_prints_the_size_of_the_buffer() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_noise-clouds")).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.starts_with("4 octaves in 32 bytes"), "{text}");
}
