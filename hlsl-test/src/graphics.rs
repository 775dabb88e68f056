//! Runs of vertex and pixel shaders, and what they give. Their inputs and outputs are found by semantic.

use hlsl_core::interpret::{Data, Draw, Number, Picture, Primitives, Semantic, Topology, Varyings};

use crate::{Error, Run, Value};

/// The corners of a triangle that covers the picture, from 0 at its top left to 1 at its bottom right.
const COVER: [[f32; 2]; 3] = [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]];

impl Run<'_> {
    /// Gives a vertex shader's input a value for each vertex. Each row of a matrix has a semantic of its own.
    pub fn attribute(mut self, semantic: &str, values: impl IntoIterator<Item = impl Value>) -> Self {
        for (index, value) in values.into_iter().enumerate() {
            if index == self.vertices.len() {
                self.vertices.push(Varyings::new());
            }
            let components = numbers(&mut value.to_data()).into_iter().map(|number| *number).collect();
            self.vertices[index].insert(semantic.into(), components);
        }
        self
    }

    /// For [`pixels`](Self::pixels), gives an input the same value in every pixel.
    pub fn input(self, semantic: &str, value: impl Value) -> Self {
        self.attribute(semantic, [&value; COVER.len()])
    }

    /// Runs a vertex shader for `count` vertices.
    ///
    /// # Errors
    /// If the shader does not compile, or a check fails.
    pub fn vertices(mut self, entry: &str, count: usize) -> Result<Vertices, Error> {
        let inputs = self.take_vertices(count);
        self.finish(|runner| runner.vertices(entry, inputs, Draw::default())).map(Vertices)
    }

    /// Runs a pixel shader over a whole picture, in quads, so with derivatives.
    ///
    /// Unless it is given, `TEXCOORD0` runs from 0 at the top left to 1 at the bottom right.
    ///
    /// # Errors
    /// If the shader does not compile, or a check fails.
    pub fn pixels(mut self, entry: &str, width: u32, height: u32) -> Result<Pixels, Error> {
        let mut vertices = self.take_vertices(COVER.len());
        for (vertex, [u, v]) in vertices.iter_mut().zip(COVER) {
            vertex.insert("SV_Position".into(), [2.0 * u - 1.0, 2.0 * v - 1.0, 0.0, 1.0].map(Number::from).into());
            vertex.entry("TEXCOORD0".into()).or_insert_with(|| vec![u.into(), v.into()]);
        }
        let primitives = Primitives { topology: Topology::Triangles, vertices };
        self.finish(|runner| runner.pixels(entry, primitives, [width, height, 1])).map(Pixels)
    }

    /// Draws `count` vertices as a list of triangles, with no culling, depth test or blending. y points down, as in Vulkan.
    ///
    /// `stages` are a vertex shader, any geometry shader, and a pixel shader.
    ///
    /// # Errors
    /// If the shader does not compile, or a check fails.
    pub fn draw(mut self, stages: &[&str], count: usize, width: u32, height: u32) -> Result<Pixels, Error> {
        let (vertex, geometry, pixel) = match *stages {
            [vertex, pixel] => (vertex, None, pixel),
            [vertex, geometry, pixel] => (vertex, Some(geometry), pixel),
            _ => return Err(Error::setup(format!("a draw has two or three stages, not {}", stages.len()))),
        };
        let inputs = self.take_vertices(count);
        self.finish(|runner| {
            let vertices = runner.vertices(vertex, inputs, Draw::default())?;
            let primitives = match geometry {
                Some(geometry) => runner.geometry(geometry, vertices)?,
                None => Primitives { topology: Topology::Triangles, vertices },
            };
            runner.pixels(pixel, primitives, [width, height, 1]).map(Pixels)
        })
    }

    fn take_vertices(&mut self, count: usize) -> Vec<Varyings> {
        self.vertices.resize(count, Varyings::new());
        std::mem::take(&mut self.vertices)
    }
}

/// The outputs of a vertex shader.
#[derive(Clone, Debug, PartialEq)]
pub struct Vertices(Vec<Varyings>);

impl Vertices {
    /// One output, of each vertex.
    ///
    /// # Panics
    /// If the shader has no such output, or it has another number of components than `T`.
    #[track_caller]
    pub fn output<T: Value + Default>(&self, semantic: &str) -> Vec<T> {
        let mut values = Vec::with_capacity(self.0.len());
        for vertex in &self.0 {
            values.push(read(vertex, semantic));
        }
        values
    }
}

/// The outputs of a pixel shader.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels(Picture);

impl Pixels {
    /// `SV_Target0` of a pixel. `None` if it was not drawn, or was discarded.
    ///
    /// # Panics
    /// As [`output`](Self::output).
    #[track_caller]
    pub fn colour(&self, x: u32, y: u32) -> Option<[f32; 4]> {
        self.output("SV_Target0", x, y)
    }

    /// One output of a pixel, such as `SV_Target1` or `SV_Depth`. `None` if it was not drawn, or was discarded.
    ///
    /// # Panics
    /// If there is no such pixel or output, or that has another number of components than `T`.
    #[track_caller]
    pub fn output<T: Value + Default>(&self, semantic: &str, x: u32, y: u32) -> Option<T> {
        let [width, height, _] = self.0.size;
        assert!(x < width && y < height, "a picture of {width}×{height} has no pixel ({x}, {y})");
        Some(read(self.0.pixels[(y * width + x) as usize].as_ref()?, semantic))
    }
}

/// The numbers of a value, in order.
fn numbers(data: &mut Data) -> Vec<&mut Number> {
    match data {
        Data::Number(number) => vec![number],
        Data::List(items) => items.iter_mut().flat_map(numbers).collect(),
        Data::Struct(members) => members.iter_mut().flat_map(|(_, member)| numbers(member)).collect(),
        _ => Vec::new(),
    }
}

#[track_caller]
fn read<T: Value + Default>(varyings: &Varyings, semantic: &str) -> T {
    let Some(found) = varyings.get(&semantic.into()) else {
        let all: Vec<_> = varyings.keys().map(Semantic::to_string).collect();
        panic!("there is no output `{semantic}`, only {}", all.join(", "));
    };
    let mut value = T::default();
    let mut data = value.to_data();
    let wanted = numbers(&mut data);
    assert!(wanted.len() == found.len(), "`{semantic}` has {} components, not {}", found.len(), wanted.len());
    for (number, output) in wanted.into_iter().zip(found) {
        *number = output.convert(number.kind());
    }
    value.set(&data);
    value
}
