//! The ways to run a shader's functions.

use super::checked::Checked;
use super::fault::{Fault, Run};
use super::machine::Machine;
use super::{Argument, Data, Draw, Memory, Picture, Primitives, Resources, Settings, Shader, Test, Varyings};
use crate::diagnostic::{Code, Warning, suggest};
use crate::source::Span;
use crate::typed::Storage;
use crate::{Diagnostic, Severity};

/// A [`Shader`] with its resources and settings. Each run stops at its first fault, which is its error.
#[derive(Debug)]
pub struct Runner<'a> {
    shader: &'a Shader,
    resources: &'a mut Resources,
    settings: Settings,
    printed: String,
}

type Outcome<T> = Result<T, Box<Diagnostic>>;

#[allow(clippy::missing_errors_doc)]
impl<'a> Runner<'a> {
    pub(super) fn new(shader: &'a Shader, resources: &'a mut Resources, settings: Settings) -> Self {
        Self { shader, resources, settings, printed: String::new() }
    }

    /// What `printf` has printed so far, a line for each call.
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// Runs a test: one workgroup if it has `[numthreads]`, else one invocation.
    /// Returns a warning if that ran no assertion.
    pub fn test(&mut self, test: &Test) -> Outcome<Option<Diagnostic>> {
        let name = test.name.clone();
        let assertions = self.run(move |machine| {
            machine.run_test(&name)?;
            Ok(machine.assertions)
        })?;
        if assertions > 0 {
            return Ok(None);
        }
        let message = format!("`{}` runs no assertion", test.name);
        let warning = Diagnostic::error(Warning::NoAssertion.name(), message, Some(test.location.clone()));
        Ok(Some(Diagnostic { severity: Severity::Warning, ..warning }))
    }

    /// Calls the function, or the overload of it, that `arguments` and `result` fit, and fills those in.
    /// A method's first argument is its object. What the call leaves unwritten in an `out` argument stays as it is.
    pub fn call(&mut self, function: &str, arguments: &mut Vec<Argument>, result: &mut Data) -> Outcome<()> {
        let name = function.to_owned();
        let mut given = arguments.clone();
        let mut expected = result.clone();
        (*arguments, *result) = self.run(move |machine| {
            machine.run_call(&name, &mut given, &mut expected)?;
            Ok((given, expected))
        })?;
        Ok(())
    }

    /// Runs a compute shader in so many workgroups, one after another.
    pub fn dispatch(&mut self, entry: &str, groups: [u32; 3]) -> Outcome<()> {
        let name = entry.to_owned();
        self.run(move |machine| machine.run_dispatch(machine.function_named(&name)?, groups))
    }

    /// Runs a vertex shader once for each of `vertices`, and returns its outputs.
    pub fn vertices(&mut self, entry: &str, vertices: Vec<Varyings>, draw: Draw) -> Outcome<Vec<Varyings>> {
        let name = entry.to_owned();
        self.run(move |machine| machine.run_vertices(machine.function_named(&name)?, &vertices, draw))
    }

    /// Runs a geometry shader on a list of its input primitives, and returns its first stream, as a list too.
    pub fn geometry(&mut self, entry: &str, vertices: Vec<Varyings>) -> Outcome<Primitives> {
        let name = entry.to_owned();
        self.run(move |machine| machine.run_geometry(machine.function_named(&name)?, &vertices))
    }

    /// Draws points or triangles with a pixel shader, into a picture of this width, height and number of layers.
    pub fn pixels(&mut self, entry: &str, primitives: Primitives, size: [u32; 3]) -> Outcome<Picture> {
        let name = entry.to_owned();
        self.run(move |machine| machine.run_pixels(machine.function_named(&name)?, &primitives, size))
    }

    /// Runs `work` on a new machine on the shader's thread, which has the resources for that long.
    fn run<T: Send + 'static>(&mut self, work: impl FnOnce(&mut Machine) -> Run<T> + Send + 'static) -> Outcome<T> {
        let mut resources = std::mem::take(self.resources);
        let settings = self.settings;
        let (outcome, printed, resources) = self.shader.with_checked(move |checked| {
            let mut printed = String::new();
            let outcome = check_setup(checked, &resources, settings).and_then(|()| {
                let mut machine = Machine::new(checked, &mut resources, settings);
                let outcome = work(&mut machine);
                printed = machine.printed;
                machine.descriptors.give_back(&mut resources);
                outcome
            });
            (outcome.map_err(|fault| Box::new(checked.diagnostic(*fault))), printed, resources)
        });
        *self.resources = resources;
        self.printed += &printed;
        outcome
    }
}

/// Refuses what the caller cannot have meant, so that a slip in a test is not taken for a fault of the shader.
fn check_setup(checked: &Checked, resources: &Resources, settings: Settings) -> Run<()> {
    let refuse = |message: String| Fault::new(Code::TestSetup, Span::default(), message);
    if !settings.wave_size.is_power_of_two() || !(4..=128).contains(&settings.wave_size) {
        return Err(refuse(format!("a wave's size is a power of two from 4 to 128, not {}", settings.wave_size)));
    }
    if let Some(problem) = resources.memories.iter().find_map(problem_of) {
        return Err(refuse(problem));
    }
    let settable = checked.program.globals.iter().filter(|global| {
        matches!(global.storage, Storage::Uniform(_) | Storage::BlockVariable | Storage::SpecConstant(_))
    });
    let names = settable.map(|global| global.name.as_str());
    for (name, _) in &resources.values {
        if names.clone().all(|known| known != name) {
            let fault = refuse(format!("there is no uniform or specialization constant called `{name}`"));
            let similar = suggest(name, names);
            return Err(match similar {
                Some(similar) => fault.help(format!("did you mean `{similar}`?")),
                None => fault,
            });
        }
    }
    Ok(())
}

/// Why a memory cannot be used, if it cannot.
fn problem_of(memory: &Memory) -> Option<String> {
    let length = memory.bytes.len() as u64;
    if length >= 1 << 31 {
        return Some("a buffer or an image has to be smaller than 2 GiB".to_owned());
    }
    let image = memory.image?;
    let counts = image.size.into_iter().chain([image.layers, image.levels, image.samples]);
    if counts.clone().any(|count| count == 0) || image.levels > 32 || !(1..=4).contains(&image.format.channels) {
        return Some(format!("no image has this shape: {image:?}"));
    }
    let needed = image.texels_before(image.levels).saturating_mul(image.format.size().into());
    (length != needed).then(|| format!("an image of {:?} texels takes {needed} bytes, not {length}", image.size))
}
