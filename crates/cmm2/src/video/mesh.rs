//! `DRAW3D`: polygon meshes, projected through a camera and drawn by the painter's algorithm.
//!
//! The arithmetic is in 32-bit floats, as on the board.

use std::collections::BTreeMap;

use super::colour::OPAQUE;
use super::vector::{Quaternion, Vector, compute_length, cross, dot, multiply_add, subtract};
use super::{Canvas, Colour, Paint, Point, Video, WHITE};
use crate::video::DrawCause;
use crate::{BasicError, Result, check_range};

/// A viewpoint at Z = 0, looking along Z.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The distance at which one unit is one pixel.
    pub plane: f32,
    pub position: [f32; 2],
    pub pan: [f32; 2],
}

impl Camera {
    fn eye(&self) -> Vector {
        [self.position[0], self.position[1], 0.0]
    }

    /// Projects `vertex` on to the view plane, whose origin is at the centre of `canvas`.
    fn project(&self, vertex: Vector, canvas: &Canvas, y_up: bool) -> Point {
        let [ray_x, ray_y, ray_z] = subtract(vertex, self.eye());
        let fraction = (self.plane - vertex[2]) / ray_z;
        let (half_width, half_height) = (canvas.width() / 2, canvas.height() / 2);
        // Only the displacement along the ray is rounded in x, and the sum is truncated.
        let x = (ray_x * fraction).round() + vertex[0] + half_width as f32;
        let y = (canvas.height() - 1) as f32 - multiply_add(ray_y, fraction, vertex[1]).round();
        let column = x - self.position[0] - self.pan[0];
        let row = y - (half_height as f32 - self.position[1] - self.pan[1]);
        let point = Point::truncated(column.into(), row.into());
        // A mesh stays upright when the Y axis points up.
        if y_up { Point::new(point.x(), canvas.height() - 1 - point.y()) } else { point }
    }
}

/// The orders in which the board sums the squares of a vector, for each use of its length.
const VERTEX_AXES: [usize; 3] = [0, 1, 2];
const DIRECTION_AXES: [usize; 3] = [1, 0, 2];
const DISTANCE_AXES: [usize; 3] = [1, 2, 0];

fn normalize(vector: Vector, axes: [usize; 3]) -> Vector {
    let length = compute_length(vector, axes);
    vector.map(|component| component / length)
}

/// One polygon of a mesh.
#[derive(Clone, Debug)]
pub struct Face {
    /// At least three indexes into the mesh's vertices.
    pub corners: Vec<usize>,
    pub paint: Paint,
    pub flags: u8,
}

impl Face {
    const HIDDEN: u8 = 1;
    const RED: u8 = 2;
    const REVERSED: u8 = 4;
    const LIT: u8 = 8;
}

/// The position and drawing options of a mesh.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub position: Vector,
    /// Disables back-face culling.
    pub all_faces: bool,
    /// Order faces by their farthest corner rather than their middle.
    pub by_farthest_corner: bool,
}

/// How one face looks from the camera.
#[derive(Clone, Copy, Debug)]
pub struct FaceView {
    pub face: usize,
    pub distance: f32,
    /// The cosine of the angle between the line of sight and the normal: negative if it shows.
    pub facing: f32,
    normal: Vector,
}

pub struct Mesh {
    camera: usize,
    /// The vertices, followed by the centroid of each face.
    base_points: Vec<Quaternion>,
    rotated_points: Vec<Quaternion>,
    pub faces: Vec<Face>,
    pub light: Vector,
    /// From 0 to 1.
    pub ambient: f32,
    /// How it was last drawn.
    pub placement: Placement,
    /// The mean distance of its faces when it was last drawn.
    pub distance: f32,
    /// The bounding box of what `SHOW` drew, until it is hidden.
    pub shown_in: Option<[Point; 2]>,
}

impl Mesh {
    /// Every corner of every face must be one of `vertices`.
    pub fn new(camera: i64, vertices: Vec<Vector>, faces: Vec<Face>) -> Result<Self> {
        let mut points: Vec<_> =
            vertices.iter().map(|&vertex| Quaternion::from_position(vertex, VERTEX_AXES)).collect();
        for Face { corners, .. } in &faces {
            let sum = corners.iter().fold([0.0; 3], |sum, &corner| points[corner].translate(sum));
            let centroid = sum.map(|component| component / corners.len() as f32);
            points.push(Quaternion::from_position(centroid, DIRECTION_AXES));
        }
        Ok(Self {
            camera: camera_index(camera)?,
            rotated_points: points.clone(),
            base_points: points,
            faces,
            light: [0.0; 3],
            ambient: 0.0,
            placement: Placement::default(),
            distance: 0.0,
            shown_in: None,
        })
    }

    /// Rotates the base vertices by a quaternion: w, x, y, z and magnitude.
    pub fn rotate(&mut self, [w, x, y, z, magnitude]: [f32; 5]) {
        let rotation = Quaternion { w, direction: [x, y, z], magnitude };
        for (rotated_point, point) in self.rotated_points.iter_mut().zip(&self.base_points) {
            *rotated_point = point.rotate(&rotation);
        }
    }

    /// Makes the rotated vertices the base of later rotations.
    pub fn commit_rotation(&mut self) {
        self.base_points.clone_from(&self.rotated_points);
    }

    fn get_corners(&self, face: &Face, position: Vector) -> impl Iterator<Item = Vector> {
        face.corners.iter().map(move |&corner| self.rotated_points[corner].translate(position))
    }

    fn get_corner(&self, face: &Face, index: usize, position: Vector) -> Vector {
        self.rotated_points[face.corners[index]].translate(position)
    }

    /// Returns the view of every face, in face order.
    fn compute_face_views(&self, camera: &Camera, placement: Placement) -> Vec<FaceView> {
        let Placement { position, by_farthest_corner, .. } = placement;
        let centroids = &self.rotated_points[self.rotated_points.len() - self.faces.len()..];
        let compute_distance = |point| compute_length(subtract(point, camera.eye()), DISTANCE_AXES);
        let compute_view = |(index, face): (usize, &Face)| {
            let [a, b, c] = [0, 1, 2].map(|corner| self.get_corner(face, corner, position));
            let normal = normalize(cross(subtract(c, b), subtract(a, b)), DIRECTION_AXES);
            let distance = if by_farthest_corner {
                self.get_corners(face, position).map(compute_distance).fold(0.0, f32::max)
            } else {
                compute_distance(centroids[index].translate(position))
            };
            let side = if face.flags & Face::REVERSED == 0 { 1.0 } else { -1.0 };
            let facing = side * dot(normalize(subtract(b, camera.eye()), DIRECTION_AXES), normal);
            FaceView { face: index, distance, facing, normal }
        };
        self.faces.iter().enumerate().map(compute_view).collect()
    }

    /// Draws the faces, and returns their bounding box.
    fn draw(&mut self, canvas: &mut Canvas, camera: &Camera, y_up: bool) -> Option<[Point; 2]> {
        let mut views = self.compute_face_views(camera, self.placement);
        self.distance = views.iter().map(|view| view.distance).sum::<f32>() / views.len() as f32;
        sort_farthest_first(&mut views);
        // One ray lights every face: the one that reaches the second corner of the last face.
        let lit_corner = self.get_corner(self.faces.last()?, 1, self.placement.position);
        let light_direction = normalize(subtract(lit_corner, self.light), VERTEX_AXES);
        let (mut bounds, mut corners) = (None, Vec::new());
        for view in views.iter().filter(|view| self.placement.all_faces || view.facing < 0.0) {
            let face = &self.faces[view.face];
            corners.clear();
            let vertices = self.get_corners(face, self.placement.position);
            corners.extend(vertices.map(|vertex| camera.project(vertex, canvas, y_up)));
            for &corner in &corners {
                let [min_corner, max_corner] = bounds.unwrap_or([corner; 2]);
                bounds = Some([
                    Point::new(min_corner.x().min(corner.x()), min_corner.y().min(corner.y())),
                    Point::new(max_corner.x().max(corner.x()), max_corner.y().max(corner.y())),
                ]);
            }
            if face.flags & Face::HIDDEN == 0 {
                let cosine = dot(light_direction, view.normal).abs();
                let brightness = multiply_add(self.ambient, cosine, self.ambient);
                canvas.draw_face(&corners, shade_face(face, brightness));
            }
        }
        bounds
    }

    fn hide(&mut self, canvas: &mut Canvas) {
        if let Some([min_corner, max_corner]) = self.shown_in.take() {
            canvas.draw_rectangle(min_corner, max_corner, 0, Paint::solid(0));
        }
    }
}

fn sort_farthest_first(views: &mut [FaceView]) {
    views.sort_by(|a, b| b.distance.total_cmp(&a.distance));
}

/// Multiplies each channel by `brightness`. A channel above 255 overflows into the next, as on the
/// board.
fn shade_colour(colour: Colour, brightness: f32) -> Colour {
    let shade_channel =
        |shift: u32| ((f32::from((colour >> shift) as u8) * brightness).round() as Colour) << shift;
    colour & OPAQUE | shade_channel(16) | shade_channel(8) | shade_channel(0)
}

/// Returns the colours of `face` under its flags. A lit face without a fill is filled as if white.
fn shade_face(face: &Face, brightness: f32) -> Paint {
    const RED: Colour = 0xFF_0000;
    let fill = if face.flags & Face::RED == 0 { face.paint.fill } else { Some(RED) };
    if face.flags & Face::LIT == 0 {
        return Paint { fill, ..face.paint };
    }
    Paint {
        outline: shade_colour(face.paint.outline, brightness),
        fill: Some(shade_colour(fill.unwrap_or(WHITE), brightness)),
    }
}

const CAMERA_COUNT: usize = 6;
const MAX_MESHES: i64 = 128;

fn camera_index(number: i64) -> Result<usize> {
    Ok(check_range(number, 1, CAMERA_COUNT as i64)? as usize - 1)
}

/// The numbered meshes and cameras.
#[derive(Default)]
pub struct Meshes {
    meshes: BTreeMap<i64, Mesh>,
    cameras: [Option<Camera>; CAMERA_COUNT],
}

impl Meshes {
    pub fn create(&mut self, number: i64, mesh: Mesh) -> Result<()> {
        if self.meshes.contains_key(&check_range(number, 1, MAX_MESHES)?) {
            return Err(BasicError::new("Object already exists"));
        }
        self.meshes.insert(number, mesh);
        Ok(())
    }

    pub fn get(&mut self, number: i64) -> Result<&mut Mesh> {
        let mesh = self.meshes.get_mut(&check_range(number, 1, MAX_MESHES)?);
        mesh.ok_or_else(|| BasicError::new(format!("Object {number} does not exist")))
    }

    pub fn numbers(&self) -> Vec<i64> {
        self.meshes.keys().copied().collect()
    }

    /// Frees mesh `number` without erasing it from the page.
    pub fn remove(&mut self, number: i64) {
        self.meshes.remove(&number);
    }

    pub fn set_camera(&mut self, number: i64, camera: Camera) -> Result<()> {
        self.cameras[camera_index(number)?] = Some(camera);
        Ok(())
    }

    pub(super) fn clear_cameras(&mut self) {
        self.cameras = [None; CAMERA_COUNT];
    }

    fn get_camera(&mut self, number: i64) -> Result<Camera> {
        let camera = self.get(number)?.camera;
        self.cameras[camera].ok_or_else(|| BasicError::new("Camera position not defined"))
    }

    /// `DRAW3D DIAGNOSE`: how each face would look, the farthest first.
    pub fn sort_faces(&mut self, number: i64, placement: Placement) -> Result<Vec<FaceView>> {
        let camera = self.get_camera(number)?;
        let mut views = self.get(number)?.compute_face_views(&camera, placement);
        sort_farthest_first(&mut views);
        Ok(views)
    }
}

impl Video {
    pub fn meshes_mut(&mut self) -> &mut Meshes {
        &mut self.meshes
    }

    /// `DRAW3D SHOW` if `erases_previous`, and otherwise `DRAW3D WRITE`.
    pub fn draw_mesh(
        &mut self,
        number: i64,
        placement: Placement,
        erases_previous: bool,
    ) -> Result<()> {
        let (camera, y_up) = (self.meshes.get_camera(number)?, self.y_up);
        self.with_mesh(number, |mesh, canvas| {
            if erases_previous {
                mesh.hide(canvas);
            }
            mesh.placement = placement;
            mesh.shown_in = mesh.draw(canvas, &camera, y_up).filter(|_| erases_previous);
        })?;
        let corners = self.meshes.get(number)?.faces.iter().map(|face| face.corners.len() as u64);
        self.counters.add(DrawCause::MeshCorner, &self.write_page, corners.sum());
        Ok(())
    }

    /// `DRAW3D HIDE`.
    pub fn hide_mesh(&mut self, number: i64) -> Result<()> {
        self.with_mesh(number, Mesh::hide)
    }

    fn with_mesh(
        &mut self,
        number: i64,
        action: impl FnOnce(&mut Mesh, &mut Canvas),
    ) -> Result<()> {
        let mut meshes = std::mem::take(&mut self.meshes);
        let result = meshes.get(number).map(|mesh| action(mesh, &mut self.canvas()));
        self.meshes = meshes;
        result
    }
}
