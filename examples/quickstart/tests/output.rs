//! The example runs, and prints the material's bytes.

#[test]
fn it_prints_the_material_as_the_shader_reads_it() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_quickstart")).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let first_row = format!("{:02x?}", [0.4_f32, 1.0, 0.5, 0.2].map(f32::to_le_bytes).as_flattened());
    assert!(text.contains("is 80 bytes, for set 1, binding 0") && text.contains(&first_row), "{text}");
}
