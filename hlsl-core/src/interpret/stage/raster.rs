//! Which pixels a primitive covers, and how its vertices are blended there.
//!
//! It works in homogeneous coordinates, so a triangle that passes behind the eye needs no clipping.

use std::ops::Range;

use crate::interpret::{Number, Semantic, Varyings};

/// A triangle on a picture.
pub struct Triangle<'a> {
    pub vertices: [&'a Varyings; 3],
    /// For each vertex: x and y in pixels and the depth, each times w, and w.
    corners: [[f64; 4]; 3],
    /// For each vertex, the line through the other two, as factors of a pixel's x, y and 1. It is positive inside.
    edges: [[f64; 3]; 3],
    area: f64,
}

/// A pixel's centre on the plane of a triangle.
#[derive(Clone, Copy)]
pub struct Fragment {
    pub is_covered: bool,
    /// The share of each vertex, in perspective.
    pub weights: [f64; 3],
    /// The same, on the screen.
    pub linear_weights: [f64; 3],
    pub depth: f64,
    pub inverse_w: f64,
}

/// A vertex's position, scaled so that x and y over w count pixels.
pub fn on_screen(vertex: &Varyings, size: [u32; 2]) -> Option<[f64; 4]> {
    let [x, y, z, w] = super::entry::padded(vertex.get(&Semantic::new("SV_Position", 0))?).map(Number::to_f64);
    Some([(x + w) * f64::from(size[0]) / 2.0, (y + w) * f64::from(size[1]) / 2.0, z, w])
}

impl<'a> Triangle<'a> {
    /// `corners` are the positions of `vertices`, as [`on_screen`] gives them.
    pub fn new(vertices: [&'a Varyings; 3], corners: [[f64; 4]; 3]) -> Self {
        let line = |[ax, ay, _, aw]: [f64; 4], [bx, by, _, bw]: [f64; 4]| {
            [ay * bw - aw * by, aw * bx - ax * bw, ax * by - ay * bx]
        };
        let [a, b, c] = corners;
        let edges = [line(b, c), line(c, a), line(a, b)];
        let area = edges[0][0] * a[0] + edges[0][1] * a[1] + edges[0][2] * a[3];
        Self { vertices, corners, edges: edges.map(|edge| edge.map(|factor| factor * area.signum())), area }
    }

    /// The two triangles of a point's square.
    pub fn of_point(vertex: &'a Varyings, [x, y, z, w]: [f64; 4]) -> [Self; 2] {
        let stated = ["PointSize", "PSIZE"].into_iter().find_map(|name| vertex.get(&name.into())?.first());
        let half = stated.map_or(1.0, |size| size.to_f64()) / 2.0 * w;
        let corner = |right: f64, down: f64| [x + right * half, y + down * half, z, w];
        let [first, last] = [corner(-1.0, -1.0), corner(1.0, 1.0)];
        [[first, corner(1.0, -1.0), last], [first, last, corner(-1.0, 1.0)]]
            .map(|corners| Self::new([vertex; 3], corners))
    }

    /// Whether it is clockwise on the screen.
    pub fn faces_front(&self) -> bool {
        self.area > 0.0
    }

    /// Whether it has no area, or some cull distance is negative at all its vertices.
    pub fn is_culled(&self) -> bool {
        !self.area.is_normal()
            || self.distances("SV_CULLDISTANCE").any(|three| three.iter().all(|&distance| distance < 0.0))
    }

    /// Each component of the semantics of this name, at the three vertices.
    fn distances(&self, name: &str) -> impl Iterator<Item = [f64; 3]> {
        let own = self.vertices[0].iter().filter(move |(semantic, _)| semantic.name == name);
        own.flat_map(|(semantic, numbers)| (0..numbers.len()).map(|component| self.component(semantic, component)))
    }

    fn component(&self, semantic: &Semantic, component: usize) -> [f64; 3] {
        let number = |vertex: &Varyings| Some(vertex.get(semantic)?.get(component)?.to_f64());
        self.vertices.map(|vertex| number(vertex).unwrap_or(0.0))
    }

    /// One component of a varying, blended by `weights`. Equal values stay exactly as they are.
    pub fn blend(&self, semantic: &Semantic, component: usize, weights: [f64; 3]) -> f64 {
        blend(self.component(semantic, component), weights)
    }

    /// The pixels along an axis, of `length` in all, that it may cover.
    pub fn extent(&self, axis: usize, length: u32) -> Range<u32> {
        if self.corners.iter().any(|corner| corner[3] <= 0.0) {
            return 0..length;
        }
        let [a, b, c] = self.corners.map(|corner| corner[axis] / corner[3]);
        (a.min(b).min(c).floor() as u32).min(length)..(a.max(b).max(c).ceil() as u32).min(length)
    }

    /// What it has at the centre of a pixel, covered or not.
    pub fn fragment(&self, [x, y]: [u32; 2]) -> Fragment {
        let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
        let sides = self.edges.map(|[right, down, constant]| right * x + down * y + constant);
        // A centre on an edge belongs to the triangle whose left or top edge that is.
        let owns = |[right, down, _]: [f64; 3]| right > 0.0 || (right == 0.0 && down > 0.0);
        let is_inside = sides.iter().zip(self.edges).all(|(&side, edge)| side > 0.0 || (side == 0.0 && owns(edge)));
        let total: f64 = sides.iter().sum();
        let weights = sides.map(|side| side / total);
        let linear_weights = [0, 1, 2].map(|vertex| sides[vertex] * self.corners[vertex][3] / self.area.abs());
        let inverse_w = total / self.area.abs();
        let depth = blend(self.corners.map(|corner| corner[2]), weights) * inverse_w;
        let is_clipped = !(0.0..=1.0).contains(&(depth as f32))
            || self.distances("SV_CLIPDISTANCE").any(|distances| blend(distances, weights) < 0.0);
        Fragment { is_covered: is_inside && !is_clipped, weights, linear_weights, depth, inverse_w }
    }
}

fn blend([a, b, c]: [f64; 3], weights: [f64; 3]) -> f64 {
    if a == b && b == c { a } else { a + (b - a) * weights[1] + (c - a) * weights[2] }
}
