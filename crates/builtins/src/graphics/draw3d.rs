//! DRAW3D: meshes, cameras and their transformation.

use mmbasic_cmm2::video::{Camera, Colour, Face, FaceView, Mesh, Paint, Placement, Point, Vector};
use mmbasic_interp::builtin::rounding::to_index;

use super::arguments::{ShapeArgument, to_shape_argument};
use crate::prelude::*;

const SECTION: &str = "3D drawing";

type Offset = IntInRange<-32766, 32766>;
type Switch = Option<IntInRange<0, 1>>;

/// The minimum screen coordinate reported for a hidden object. The maximum is its negation.
const HIDDEN_BOUND: f64 = 32767.0;

/// Returns the first `count` elements of `array`. `name` identifies the array in the error.
fn read_elements<T>(array: Array, count: usize, name: &str) -> Result<Vec<T>>
where
    ScalarOrArray<T>: ShapeArgument<Item = T>,
{
    if array.len() < count {
        fail!("{name} array too small");
    }
    let numbers = to_shape_argument(array)?;
    Ok((0..count).map(|index| numbers.value_at(index)).collect())
}

fn read_vertices(array: Array, count: i64) -> Result<Vec<Vector>> {
    if count < 3 {
        fail!("3D object must have a minimum of 3 vertices");
    }
    if array.extents[0] != 3 {
        fail!("Vertex array must have 3 elements in first dimension");
    }
    let numbers = read_elements::<f64>(array, to_index(count as u64).saturating_mul(3), "Vertex")?;
    Ok(numbers
        .as_chunks()
        .0
        .iter()
        .map(|vertex| vertex.map(|component| component as f32))
        .collect())
}

/// Splits the vertex indices in `lists` into one list for each face, of the lengths in `counts`.
fn read_faces(counts: Array, lists: Array, faces: i64, vertices: i64) -> Result<Vec<Vec<usize>>> {
    if faces < 1 {
        fail!("3D object must have a minimum of 1 face");
    }
    let sizes = read_elements::<i64>(counts, to_index(faces as u64), "Vertex count")?;
    if let Some(face) = sizes.iter().position(|&size| size < 3) {
        fail!("Vertex count less than 3 for face {}", face + usize::from(counts.base));
    }
    let total =
        sizes.iter().fold(0, |total: usize, &size| total.saturating_add(to_index(size as u64)));
    let numbers = read_elements::<i64>(lists, total, "Face/vertex")?.into_iter();
    let mut corners = numbers.map(|number| Ok(check_range(number, 0, vertices - 1)? as usize));
    sizes.iter().map(|&size| corners.by_ref().take(size as usize).collect()).collect()
}

/// Returns each face's colour: the element of `colours` at its subscript in `subscripts`.
fn read_face_colours(
    subscripts: Array,
    colours: Array,
    faces: usize,
    name: &str,
) -> Result<Vec<Colour>> {
    let palette = read_elements::<i64>(colours, colours.len(), "Colour")?;
    let choose = |subscript: i64| {
        let index = subscript.saturating_sub(colours.base.into());
        match palette.get(to_index(index as u64)) {
            Some(&colour) => Ok(colour as Colour),
            None => fail!("{name} Index {index}"),
        }
    };
    read_elements(subscripts, faces, name)?.into_iter().map(choose).collect()
}

fn make_placement(x: Offset, y: Offset, z: i64, all_faces: Switch, by_corner: Switch) -> Placement {
    let is_on = |switch: Switch| switch.is_some_and(|switch| switch.0 == 1);
    let position = [x.0, y.0, z].map(|component| component as f32);
    Placement { position, all_faces: is_on(all_faces), by_farthest_corner: is_on(by_corner) }
}

fn get_object(vm: &mut Vm, number: i64) -> Result<&mut Mesh> {
    Ok(vm.video().meshes_mut().get(number)?)
}

/// Returns one `axis` of the minimum (`corner` 0) or maximum (1) of an object's screen rectangle.
fn get_screen_bound(
    vm: &mut Vm,
    number: i64,
    corner: usize,
    axis: fn(Point) -> i64,
) -> Result<f64> {
    let shown_in = get_object(vm, number)?.shown_in;
    Ok(shown_in
        .map_or([HIDDEN_BOUND, -HIDDEN_BOUND][corner], |corners| axis(corners[corner]) as f64))
}

builtins!(
    /// Creates 3D object `object`, from 1 to 128, viewed by `camera`, from 1 to 6. `vertices()` is
    /// 3 by `vertex_count`, and holds x, y and z. `counts()` holds the number of corners of each of
    /// the `face_count` faces, and `corners()` lists them all, clockwise from outside, as vertex
    /// indices from 0. `edges()` and `fills()` hold each face's subscript in `colours()`. Without
    /// `fills()` the object is a wireframe.
    #[command(
        "DRAW3D CREATE object, vertex_count, face_count, camera, vertices(), counts(), corners(), colours() [, edges()] [, fills()]"
    )]
    #[missing_arguments("Argument count")]
    fn create_object(
        vm: &mut Vm,
        object: i64,
        vertex_count: i64,
        face_count: i64,
        camera: i64,
        vertices: Array,
        counts: Array,
        corners: Array,
        colours: Array,
        edges: Option<Array>,
        fills: Option<Array>,
    ) -> Result<()> {
        let video = vm.video();
        let vertices = read_vertices(vertices, vertex_count)?;
        let corners = read_faces(counts, corners, face_count, vertex_count)?;
        let choose = |subscripts: Option<Array>, name| {
            subscripts
                .map(|subscripts| read_face_colours(subscripts, colours, corners.len(), name))
                .transpose()
        };
        let (edges, fills) = (choose(edges, "Edge colour")?, choose(fills, "Fill colour")?);
        let faces = corners.into_iter().enumerate().map(|(face, corners)| {
            let outline = edges.as_ref().map_or(video.foreground, |edges| edges[face]);
            Face {
                corners,
                paint: Paint { outline, fill: fills.as_ref().map(|fills| fills[face]) },
                flags: 0,
            }
        });
        let mesh = Mesh::new(camera, vertices, faces.collect())?;
        Ok(video.meshes_mut().create(object, mesh)?)
    }

    /// Positions `camera`, from 1 to 6, at `x`, `y` and z = 0, looking along z. At the distance
    /// `plane`, one unit is one pixel. `pan_x` and `pan_y` move the image left and down. MODE
    /// deletes all cameras.
    #[command("DRAW3D CAMERA camera, plane [, x] [, y] [, pan_x] [, pan_y]")]
    #[missing_arguments("Argument count")]
    fn set_camera(
        vm: &mut Vm,
        camera: i64,
        plane: f64,
        x: Option<f64>,
        y: Option<f64>,
        pan_x: Option<Offset>,
        pan_y: Option<Offset>,
    ) -> Result<()> {
        let position = [x, y].map(|component| component.unwrap_or(0.0) as f32);
        let pan =
            [pan_x, pan_y].map(|component| component.map_or(0.0, |component| component.0 as f32));
        Ok(vm
            .video()
            .meshes_mut()
            .set_camera(camera, Camera { plane: plane as f32, position, pan })?)
    }

    /// Clears the rectangle where `object` was last shown, and draws it at `x`, `y`, `z`. If
    /// `all_faces` is 1, back faces are drawn too. If `by_corner` is 1, faces are sorted by their
    /// farthest corner instead of their centre.
    #[command("DRAW3D SHOW object, x, y, z [, all_faces] [, by_corner]")]
    #[missing_arguments("Argument count")]
    fn show_object(
        vm: &mut Vm,
        object: i64,
        x: Offset,
        y: Offset,
        z: i64,
        all_faces: Switch,
        by_corner: Switch,
    ) -> Result<()> {
        Ok(vm.video().draw_mesh(object, make_placement(x, y, z, all_faces, by_corner), true)?)
    }

    /// Draws `object` at `x`, `y`, `z` without clearing its previous image. If `all_faces` is 1,
    /// back faces are drawn too. If `by_corner` is 1, faces are sorted by their farthest corner
    /// instead of their centre.
    #[command("DRAW3D WRITE object, x, y, z [, all_faces] [, by_corner]")]
    #[missing_arguments("Argument count")]
    fn write_object(
        vm: &mut Vm,
        object: i64,
        x: Offset,
        y: Offset,
        z: i64,
        all_faces: Switch,
        by_corner: Switch,
    ) -> Result<()> {
        Ok(vm.video().draw_mesh(object, make_placement(x, y, z, all_faces, by_corner), false)?)
    }

    /// Rotates each `object` from its base orientation by `quaternion()`, which has five elements:
    /// w, x, y, z and magnitude.
    #[command("DRAW3D ROTATE quaternion(), object [, object]...")]
    fn rotate_objects(vm: &mut Vm, quaternion: Array, objects: Rest<i64>) -> Result<()> {
        if quaternion.len() != 5 {
            fail!("Argument 1 must be a 5 element floating point array");
        }
        let components = to_shape_argument::<f64>(quaternion)?;
        for number in objects.0 {
            get_object(vm, number)?
                .rotate(std::array::from_fn(|component| components.value_at(component) as f32));
        }
        Ok(())
    }

    /// Makes the current orientation of each `object` its base orientation, so that later rotations
    /// accumulate.
    #[command("DRAW3D RESET object [, object]...")]
    fn reset_objects(vm: &mut Vm, objects: Rest<i64>) -> Result<()> {
        objects
            .0
            .into_iter()
            .try_for_each(|number| get_object(vm, number).map(Mesh::commit_rotation))
    }

    /// Clears the screen rectangle in which each `object` is shown.
    #[command("DRAW3D HIDE object [, object]...")]
    fn hide_objects(vm: &mut Vm, objects: Rest<i64>) -> Result<()> {
        Ok(objects.0.into_iter().try_for_each(|number| vm.video().hide_mesh(number))?)
    }

    /// Clears the screen rectangle of every 3D object that is shown.
    #[command("DRAW3D HIDE ALL")]
    fn hide_all_objects(vm: &mut Vm) -> Result<()> {
        let numbers = vm.video().meshes_mut().numbers();
        hide_objects(vm, Rest(numbers))
    }

    /// Draws each hidden `object` again at its last position.
    #[command("DRAW3D RESTORE object [, object]...")]
    fn restore_objects(vm: &mut Vm, objects: Rest<i64>) -> Result<()> {
        for number in objects.0 {
            let &mut Mesh { placement, shown_in: None, .. } = get_object(vm, number)? else {
                fail!("Object {number} is not hidden");
            };
            vm.video().draw_mesh(number, placement, true)?;
        }
        Ok(())
    }

    /// Hides each `object` and frees its number.
    #[command("DRAW3D CLOSE object [, object]...")]
    fn close_objects(vm: &mut Vm, objects: Rest<i64>) -> Result<()> {
        for number in objects.0 {
            vm.video().hide_mesh(number)?;
            vm.video().meshes_mut().remove(number);
        }
        Ok(())
    }

    /// Frees every 3D object and camera, and leaves the screen unchanged.
    #[command("DRAW3D CLOSE ALL")]
    fn close_all_objects(vm: &mut Vm) {
        *vm.video().meshes_mut() = Default::default();
    }

    /// Positions the light for the lit faces of `object` at `x`, `y`, `z`. They get `ambient` per
    /// cent of their colour, and up to as much again as they face the light. Above 50, bright
    /// colours can overflow, as on a real CMM2.
    #[command("DRAW3D LIGHT object, x, y, z, ambient")]
    #[missing_arguments("Argument count")]
    fn set_light(
        vm: &mut Vm,
        object: i64,
        x: Offset,
        y: Offset,
        z: Offset,
        ambient: IntInRange<0, 100>,
    ) -> Result<()> {
        let mesh = get_object(vm, object)?;
        (mesh.light, mesh.ambient) =
            ([x, y, z].map(|component| component.0 as f32), ambient.0 as f32 / 100.0);
        Ok(())
    }

    /// Sets the `flags` of `count` faces of `object`, starting at `face`, counted from 0. `flags`
    /// is the sum of 1 hidden, 2 red, 4 inverted normal and 8 lit. A red or lit face is filled even
    /// in a wireframe.
    #[command("DRAW3D SET FLAGS object, flags, face, count [, face, count]...")]
    #[missing_arguments("Invalid syntax")]
    fn set_face_flags(
        vm: &mut Vm,
        object: i64,
        flags: IntInRange<0, 255>,
        ranges: Rest<IntInRange<0, 0xFFFF>>,
    ) -> Result<()> {
        let (ranges @ [_, ..], []) = ranges.0.as_chunks() else { fail!("Invalid syntax") };
        let mesh = get_object(vm, object)?;
        for [first, count] in ranges {
            match mesh.faces.get_mut(first.index()..first.index() + count.index()) {
                Some(faces @ [_, ..]) => {
                    faces.iter_mut().for_each(|face| face.flags = flags.0 as u8)
                }
                _ => fail!("Invalid argument"),
            }
        }
        Ok(())
    }

    /// Prints whether each face of `object` would be visible at `x`, `y`, `z`: the farthest first,
    /// or in face order if `sorted` is 0.
    #[command("DRAW3D DIAGNOSE object, x, y, z [, sorted]")]
    #[missing_arguments("Argument count")]
    fn print_face_visibility(
        vm: &mut Vm,
        object: i64,
        x: Offset,
        y: Offset,
        z: i64,
        sorted: Switch,
    ) -> Result<()> {
        let mut views =
            vm.video().meshes_mut().sort_faces(object, make_placement(x, y, z, None, None))?;
        if sorted.is_some_and(|sorted| sorted.0 == 0) {
            views.sort_by_key(|view| view.face);
        }
        views.into_iter().try_for_each(|FaceView { face, distance, facing, .. }| {
            let visibility = if facing < 0.0 { "Showing" } else { "Hidden" };
            let line = format!("Face {face} at distance {distance} dot product is {facing} so the face is {visibility}\r\n");
            vm.print(line.as_bytes())
        })
    }

    /// Returns the leftmost screen column of the 3D `object`, or 32767 if it is not shown.
    #[function("DRAW3D(XMIN object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_min_x(vm: &mut Vm, object: i64) -> Result<f64> {
        get_screen_bound(vm, object, 0, Point::x)
    }

    /// Returns the rightmost screen column of the 3D `object`, or -32767 if it is not shown.
    #[function("DRAW3D(XMAX object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_max_x(vm: &mut Vm, object: i64) -> Result<f64> {
        get_screen_bound(vm, object, 1, Point::x)
    }

    /// Returns the first screen row of the 3D `object`, or 32767 if it is not shown.
    #[function("DRAW3D(YMIN object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_min_y(vm: &mut Vm, object: i64) -> Result<f64> {
        get_screen_bound(vm, object, 0, Point::y)
    }

    /// Returns the last screen row of the 3D `object`, or -32767 if it is not shown.
    #[function("DRAW3D(YMAX object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_max_y(vm: &mut Vm, object: i64) -> Result<f64> {
        get_screen_bound(vm, object, 1, Point::y)
    }

    /// Returns the x coordinate at which the 3D `object` was last drawn.
    #[function("DRAW3D(X object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_x(vm: &mut Vm, object: i64) -> Result<f64> {
        Ok(get_object(vm, object)?.placement.position[0].into())
    }

    /// Returns the y coordinate at which the 3D `object` was last drawn.
    #[function("DRAW3D(Y object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_y(vm: &mut Vm, object: i64) -> Result<f64> {
        Ok(get_object(vm, object)?.placement.position[1].into())
    }

    /// Returns the z coordinate at which the 3D `object` was last drawn.
    #[function("DRAW3D(Z object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_z(vm: &mut Vm, object: i64) -> Result<f64> {
        Ok(get_object(vm, object)?.placement.position[2].into())
    }

    /// Returns the mean distance from the camera to the faces of the 3D `object` when it was last
    /// drawn.
    #[function("DRAW3D(DISTANCE object)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_distance(vm: &mut Vm, object: i64) -> Result<f64> {
        Ok(get_object(vm, object)?.distance.into())
    }
);
