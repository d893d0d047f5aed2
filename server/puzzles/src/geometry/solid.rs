//! Each puzzle as a solid and the planes that cut it.

use alg_grammar::Puzzle;

use super::polygon::{Polygon, below, reading_order};
use super::vector::{EPSILON, Vector};

/// A face, at distance 1 from the centre.
pub struct Side {
    pub name: &'static str,
    pub normal: Vector,
}

/// An axis, pointing at its near pole, and the heights along it where layers meet, highest first.
pub struct Cuts {
    pub direction: Vector,
    pub heights: Vec<f64>,
}

pub struct Solid {
    pub sides: Vec<Side>,
    /// In the order of [`Puzzle::axes`].
    pub axes: Vec<Cuts>,
}

impl Side {
    /// The directions right and up on this face, as it is drawn in the net.
    pub fn frame(&self) -> (Vector, Vector) {
        let level = self.normal.is_parallel_to(Vector::Y);
        let right = if level { Vector::X } else { Vector::Y.cross(self.normal).unit() };
        (right, self.normal.cross(right))
    }
}

impl Cuts {
    pub fn layer_of(&self, point: Vector) -> usize {
        let height = self.direction.dot(point);
        self.heights.partition_point(|&cut| cut > height)
    }
}

impl Solid {
    /// `None` for Clock and Square-1.
    pub fn of(puzzle: Puzzle) -> Option<Solid> {
        match puzzle {
            Puzzle::Cube(size) => Some(cube(size)),
            Puzzle::Megaminx => Some(megaminx()),
            Puzzle::Pyraminx => Some(pyraminx()),
            Puzzle::Skewb => Some(skewb()),
            Puzzle::Clock | Puzzle::Square1 => None,
        }
    }

    /// A face's polygon: its plane, clipped by the planes of the other faces.
    pub fn outline(&self, side: &Side) -> Polygon {
        let (right, up) = side.frame();
        let plane = [(-9.0, 9.0), (9.0, 9.0), (9.0, -9.0), (-9.0, -9.0)];
        let plane = plane.map(|(x, y)| side.normal + right * x + up * y).to_vec();
        self.sides.iter().fold(plane, |polygon, other| below(&polygon, other.normal, 1.0))
    }

    /// The stickers of a face, in reading order.
    pub fn stickers(&self, side: &Side) -> Vec<Polygon> {
        let mut parts = vec![self.outline(side)];
        for cuts in &self.axes {
            parts = parts.into_iter().flat_map(|part| slices(part, cuts)).collect();
        }
        let (right, up) = side.frame();
        parts.sort_by_cached_key(|part| reading_order(part, right, up));
        parts
    }
}

fn slices(mut rest: Polygon, cuts: &Cuts) -> Vec<Polygon> {
    let mut parts = Vec::new();
    for &height in &cuts.heights {
        let mut offsets = rest.iter().map(|&point| cuts.direction.dot(point) - height);
        if offsets.clone().any(|offset| offset > EPSILON) && offsets.any(|at| at < -EPSILON) {
            parts.push(below(&rest, -cuts.direction, -height));
            rest = below(&rest, cuts.direction, height);
        }
    }
    parts.push(rest);
    parts
}

fn sides(names: &[&'static str], normals: impl IntoIterator<Item = Vector>) -> Vec<Side> {
    names.iter().zip(normals).map(|(&name, normal)| Side { name, normal }).collect()
}

fn axes(directions: &[Vector], heights: &[f64]) -> Vec<Cuts> {
    directions.iter().map(|&direction| Cuts { direction, heights: heights.to_vec() }).collect()
}

fn cube(size: u8) -> Solid {
    let (x, y, z) = (Vector::X, Vector::Y, Vector::Z);
    let heights: Vec<f64> =
        (1..size).map(|cut| 1.0 - 2.0 * f64::from(cut) / f64::from(size)).collect();
    Solid {
        sides: sides(&["U", "R", "F", "D", "L", "B"], [y, x, z, -y, -x, -z]),
        axes: axes(&[x, y, z], &heights),
    }
}

fn skewb() -> Solid {
    let corners = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
    let mut solid = cube(1);
    solid.axes.splice(..0, axes(&corners.map(|(x, z)| Vector(x, 1.0, z).unit()), &[0.0]));
    solid
}

fn pyraminx() -> Solid {
    let [left, right, back] = [-60.0, 60.0, 180.0].map(|at| Vector::bearing(-1.0 / 3.0, at));
    Solid {
        sides: sides(&["F", "L", "R", "D"], [-back, -right, -left, -Vector::Y]),
        axes: axes(&[Vector::Y, left, right, back], &[5.0 / 3.0, 1.0 / 3.0]),
    }
}

fn megaminx() -> Solid {
    let [f, r, br, bl, l] =
        [0.0, 72.0, 144.0, 216.0, 288.0].map(|at| Vector::bearing(0.2_f64.sqrt(), at));
    let u = Vector::Y;
    Solid {
        sides: sides(
            &["U", "F", "R", "BR", "BL", "L", "FR", "DR", "B", "DL", "FL", "D"],
            [u, f, r, br, bl, l, -bl, -l, -f, -r, -br, -u],
        ),
        axes: axes(&[u, f, r, l, br, bl], &[0.73, -0.73]),
    }
}
