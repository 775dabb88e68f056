//! Checks the picture from a software device against one that is ray-cast here.

use ash_cube::scene::{self, BACKGROUND, EYE, FACES, SIZE};
use glam::{Affine3A, Vec3, vec3};

#[test]
fn the_picture_is_what_ray_casting_gives() -> ash_cube::Result<()> {
    let file = ash_cube::render_png(Some(ash::vk::PhysicalDeviceType::CPU))?;
    let mut pixels = vec![0; (4 * SIZE[0] * SIZE[1]) as usize];
    png::Decoder::new(std::io::Cursor::new(file)).read_info()?.next_frame(&mut pixels)?;

    let to_world = scene::view_projection().inverse();
    let mut wrong = 0;
    let mut covered = 0;
    for (index, pixel) in (0..).zip(pixels.chunks(4)).step_by(7) {
        let [x, y] = [(index % SIZE[0], SIZE[0]), (index / SIZE[0], SIZE[1])]
            .map(|(at, size)| (2 * at + 1) as f32 / size as f32 - 1.0);
        let hit = cast(to_world.project_point3(vec3(x, -y, 0.9)) - EYE);
        let found = vec3(pixel[0].into(), pixel[1].into(), pixel[2].into()) / 255.0;
        wrong += usize::from(!found.abs_diff_eq(hit.unwrap_or(Vec3::from_slice(&BACKGROUND)), 0.01));
        covered += usize::from(hit.is_some());
    }
    // A pixel whose centre is on an edge can fall either way.
    assert!(covered > 4000 && wrong <= 10, "{wrong} pixels are wrong, and {covered} show a cube");
    Ok(())
}

/// The colour of the face that the ray from the eye hits.
fn cast(direction: Vec3) -> Option<Vec3> {
    let scene = scene::scene();
    scene::objects().into_iter().find_map(|object| {
        let placement = Affine3A::from_cols_array_2d(&object.placement.get());
        let start = placement.inverse().transform_point3(EYE);
        let step = placement.inverse().transform_vector3(direction);
        FACES.into_iter().filter(|(normal, _)| normal.dot(step) < 0.0).find_map(|(normal, colour)| {
            let from_centre =
                (start + step * (1.0 - normal.dot(start)) / normal.dot(step) - normal).abs().max_element();
            let lit = placement.transform_vector3(normal).dot(scene.light.into()).max(0.0);
            let colour =
                if object.inverted.get() { 1.0 - colour } else { colour } * (lit + (1.0 - lit) * scene.ambient);
            (from_centre <= 1.0).then_some(if from_centre > 1.0 - 2.0 * scene::specialization().border {
                Vec3::ZERO
            } else {
                colour
            })
        })
    })
}
