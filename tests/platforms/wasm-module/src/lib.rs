//! The compiler as a web app would embed it. Text and modules pass through one buffer in the module's memory.

#[path = "../../../../hlsl-core/src/stack/shapes.rs"]
mod shapes;

use std::cell::RefCell;

use hlsl_core::{Entry, NoIncludes, Options, Select, SourceFile};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer `length` bytes long, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn resize_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// The number of bytes in the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Compiles `main` of the HLSL in the buffer. Leaves there the module and gives true, or the errors and gives false.
#[unsafe(no_mangle)]
pub extern "C" fn compile() -> bool {
    let source = SourceFile::new("shader.hlsl", String::from_utf8_lossy(&BUFFER.take()));
    let select = Select::Entries(vec![Entry::new("main", None)]);
    let compilation = hlsl_core::compile(&source, &NoIncludes, &Options::default(), &select);
    let Some(module) = compilation.modules.first() else {
        let errors = compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        BUFFER.set(errors.map(ToString::to_string).collect::<String>().into_bytes());
        return false;
    };
    BUFFER.set(module.words.iter().flat_map(|word| word.to_le_bytes()).collect());
    true
}

/// Puts in the buffer a shader that nests `depth` deep in the way numbered `index`. Gives false past the last way.
#[unsafe(no_mangle)]
pub extern "C" fn nested_shader(index: usize, depth: usize) -> bool {
    let Some((name, shape)) = shapes::SHAPES.get(index) else { return false };
    BUFFER.set(format!("// {name}\n{}", shape(depth)).into_bytes());
    true
}
