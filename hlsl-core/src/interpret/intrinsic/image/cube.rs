//! The faces of a cube map, as Vulkan and Direct3D orient them.

/// An axis of a direction, with a sign.
#[derive(Clone, Copy)]
struct Signed(usize, f64);

/// For each face, where its normal, its `s` and its `t` point.
const FACES: [[Signed; 3]; 6] = [
    [Signed(0, 1.0), Signed(2, -1.0), Signed(1, -1.0)],
    [Signed(0, -1.0), Signed(2, 1.0), Signed(1, -1.0)],
    [Signed(1, 1.0), Signed(0, 1.0), Signed(2, 1.0)],
    [Signed(1, -1.0), Signed(0, 1.0), Signed(2, -1.0)],
    [Signed(2, 1.0), Signed(0, 1.0), Signed(1, -1.0)],
    [Signed(2, -1.0), Signed(0, -1.0), Signed(1, -1.0)],
];

/// The face that a direction meets. Of equal components, z wins over y, and y over x.
pub fn face_of(direction: [f64; 3]) -> usize {
    let axis = (0..3).max_by(|&a, &b| direction[a].abs().total_cmp(&direction[b].abs())).unwrap_or(0);
    2 * axis + usize::from(direction[axis] < 0.0)
}

fn on_face(face: usize, vector: [f64; 3]) -> [f64; 3] {
    FACES[face].map(|Signed(axis, sign)| vector[axis] * sign)
}

/// Where a direction meets a face, from 0 to 1.
pub fn position(face: usize, direction: [f64; 3]) -> [f64; 3] {
    let [normal, s, t] = on_face(face, direction);
    [0.5 * (s / normal + 1.0), 0.5 * (t / normal + 1.0), 0.0]
}

/// How [`position`] changes as the direction changes by `change`.
pub fn gradient(face: usize, direction: [f64; 3], change: [f64; 3]) -> [f64; 3] {
    let [normal, s, t] = on_face(face, direction);
    let [normal_change, s_change, t_change] = on_face(face, change);
    let slope = |side: f64, side_change: f64| 0.5 * (side_change * normal - side * normal_change) / (normal * normal);
    [slope(s, s_change), slope(t, t_change), 0.0]
}

/// The face and the texel that lie where a face of `size` texels a side would have `[x, y]`, beyond one of its edges.
pub fn across_edge(face: usize, [x, y]: [i64; 2], size: i64) -> (usize, [i64; 2]) {
    let centre = |texel: i64| (2 * texel + 1) as f64 / size as f64 - 1.0;
    let mut direction = [0.0; 3];
    for (Signed(axis, sign), length) in FACES[face].into_iter().zip([1.0, centre(x), centre(y)]) {
        direction[axis] = sign * length;
    }
    let neighbour = face_of(direction);
    // The cube is folded, not projected, so that a texel keeps its place along the edge.
    direction[neighbour / 2] = direction[neighbour / 2].signum();
    let [s, t, _] = position(neighbour, direction);
    (neighbour, [s, t].map(|side| ((side * size as f64).floor() as i64).clamp(0, size - 1)))
}
