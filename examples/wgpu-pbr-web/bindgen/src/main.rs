//! `cargo run -p bindgen MODULE.wasm FOLDER` writes the module and the JavaScript that loads it to `FOLDER`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE.wasm FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(false).generate(folder)?;
    Ok(())
}
