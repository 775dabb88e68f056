//! One run of a shader: its resources, and the call or the dispatch that ends it.

use bytemuck::Pod;
use hlsl_core::Diagnostic;
use hlsl_core::interpret::{Binding, Memory, MemoryId, Resources, Runner, Sampler, Settings, Varyings};

use crate::{Arguments, Error, Image, Shader, Texel, Value};

/// A shader with the resources for one call, dispatch or draw, which [`Shader::run`] starts.
///
/// Resources are bound by their names in the shader: `lights`, `material.albedo`, `ResourceDescriptorHeap`, or a
/// `cbuffer`'s. Binding a name again gives an array of resources its next element. What is borrowed mutably holds,
/// after the run, what the shader has written, even if a check has stopped it.
#[derive(Debug)]
#[must_use = "nothing runs until `call`, `dispatch`, `vertices`, `pixels` or `draw`"]
pub struct Run<'a> {
    shader: &'a Shader,
    settings: Settings,
    resources: Resources,
    /// Where each memory is copied back to.
    outputs: Vec<(MemoryId, &'a mut [u8])>,
    /// The inputs of each vertex, as far as they have been given.
    pub(crate) vertices: Vec<Varyings>,
}

impl<'a> Run<'a> {
    /// A run that binds nothing yet.
    pub(crate) fn new(shader: &'a Shader, settings: Settings) -> Self {
        Self { shader, settings, resources: Resources::default(), outputs: Vec::new(), vertices: Vec::new() }
    }

    /// Sets the wave size and the checks, in place of the shader's.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Binds a structured or raw buffer that is only read. Its elements are generated structs, numbers or bytes.
    pub fn buffer<T: Pod>(mut self, name: &str, elements: &[T]) -> Self {
        let memory = self.resources.add(memory_of(elements));
        self.bind(name, memory)
    }

    /// Binds a structured or raw buffer that may be written.
    pub fn buffer_mut<T: Pod>(mut self, name: &str, elements: &'a mut [T]) -> Self {
        let memory = self.add_output(memory_of(elements), bytemuck::cast_slice_mut(elements));
        self.bind(name, memory)
    }

    /// Binds an append or consume buffer, or another whose counter is used.
    pub fn counted_buffer<T: Pod>(mut self, name: &str, elements: &'a mut [T], counter: &'a mut u32) -> Self {
        let mut binding = Binding::from(self.add_output(memory_of(elements), bytemuck::cast_slice_mut(elements)));
        binding.counter = Some(self.add_output(memory_of(&[*counter]), bytemuck::bytes_of_mut(counter)));
        self.bind(name, binding)
    }

    /// Makes a buffer that may be written and has no name, and gives `address` its device address, for buffer pointers.
    pub fn addressed_buffer<T: Pod>(mut self, elements: &'a mut [T], address: &mut u64) -> Self {
        *address = self.add_output(memory_of(elements), bytemuck::cast_slice_mut(elements)).address();
        self
    }

    /// Binds a constant buffer or push constants to their generated struct.
    pub fn constants<T: Pod>(self, name: &str, contents: &T) -> Self {
        self.buffer(name, bytemuck::bytes_of(contents))
    }

    /// Sets one variable of a `cbuffer`, a loose uniform, a push-constant struct or a specialization constant.
    pub fn uniform(mut self, name: &str, value: impl Value) -> Self {
        self.resources.set(name, value.to_data());
        self
    }

    /// Binds a texture, or another image or typed buffer that is only read.
    pub fn texture<T: Texel>(mut self, name: &str, image: &Image<T>) -> Self {
        let memory = self.resources.add(image.memory());
        self.bind(name, memory)
    }

    /// Binds an image or a typed buffer that may be written.
    pub fn image_mut<T: Texel>(mut self, name: &str, image: &'a mut Image<T>) -> Self {
        let memory = self.add_output(image.memory(), image.bytes_mut());
        self.bind(name, memory)
    }

    /// Binds a sampler.
    pub fn sampler(self, name: &str, sampler: Sampler) -> Self {
        self.bind(name, sampler)
    }

    /// Binds a combined image sampler: a `vk::SampledTexture*`, or a sampler of Direct3D 9.
    pub fn sampled_texture<T: Texel>(mut self, name: &str, image: &Image<T>, sampler: Sampler) -> Self {
        let mut binding = Binding::from(self.resources.add(image.memory()));
        binding.sampler = Some(sampler);
        self.bind(name, binding)
    }

    /// Calls a function, in one invocation. Of overloads, it takes the one that the types fit.
    ///
    /// `function` may have its namespaces or its class before it, and a method's first argument is its object.
    /// What the call leaves unwritten in an `out` argument stays as it is.
    ///
    /// # Errors
    /// If the shader does not compile, the types do not fit, or a check fails.
    pub fn call<R: Value + Default>(self, function: &str, mut arguments: impl Arguments) -> Result<R, Error> {
        let mut result = R::default();
        let mut passed = arguments.to_arguments();
        let mut returned = result.to_data();
        self.finish(|runner| runner.call(function, &mut passed, &mut returned))?;
        arguments.update(&passed);
        result.set(&returned);
        Ok(result)
    }

    /// Runs a compute shader in so many workgroups.
    ///
    /// # Errors
    /// If the shader does not compile, or a check fails.
    pub fn dispatch(self, entry: &str, groups: [u32; 3]) -> Result<(), Error> {
        self.finish(|runner| runner.dispatch(entry, groups))
    }

    fn bind(mut self, name: &str, binding: impl Into<Binding>) -> Self {
        self.resources.bind(name, binding.into());
        self
    }

    fn add_output(&mut self, memory: Memory, destination: &'a mut [u8]) -> MemoryId {
        let memory = self.resources.add(memory);
        self.outputs.push((memory, destination));
        memory
    }

    /// Has `work` run the shader, then copies back what it has written, even after a fault.
    pub(crate) fn finish<T>(
        mut self,
        work: impl FnOnce(&mut Runner) -> Result<T, Box<Diagnostic>>,
    ) -> Result<T, Error> {
        let mut runner = self.shader.checked()?.runner(&mut self.resources, self.settings);
        let outcome = work(&mut runner);
        // The test harness captures only what its own thread prints.
        print!("{}", runner.printed());
        for (memory, destination) in self.outputs {
            destination.copy_from_slice(self.resources.bytes(memory));
        }
        Ok(outcome?)
    }
}

fn memory_of<T: Pod>(elements: &[T]) -> Memory {
    Memory::elements(bytemuck::cast_slice(elements).to_vec(), size_of::<T>() as u32)
}
