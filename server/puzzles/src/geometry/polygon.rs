//! Convex polygons.

use super::vector::{EPSILON, Vector};

/// The corners of a convex polygon, clockwise as seen from outside.
pub type Polygon = Vec<Vector>;

/// Clips a polygon to the side of a plane that its normal points away from.
pub fn below(polygon: &[Vector], normal: Vector, height: f64) -> Polygon {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (normal.dot(from) - height, normal.dot(to) - height);
        if start < EPSILON {
            kept.push(from);
        }
        if start.min(end) < -EPSILON && start.max(end) > EPSILON {
            kept.push(from + (to - from) * (start / (start - end)));
        }
    }
    kept
}

/// A polygon in the plane z = 0 with every side moved inwards.
pub fn inset(polygon: &[Vector], by: f64) -> Polygon {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    sides.fold(polygon.to_vec(), |inner, (&from, &to)| {
        let outwards = Vector::Z.cross(to - from).unit();
        below(&inner, outwards, outwards.dot(from) - by)
    })
}

/// The minimum and maximum of the points along a direction.
pub fn extent(points: &[Vector], direction: Vector) -> (f64, f64) {
    let heights = points.iter().map(|point| point.dot(direction));
    heights.fold((f64::MAX, f64::MIN), |(least, most), at| (least.min(at), most.max(at)))
}

/// A key that sorts polygons from top to bottom, then from left to right.
pub fn reading_order(polygon: &[Vector], right: Vector, up: Vector) -> [i32; 2] {
    [-up, right].map(|direction| {
        let (least, most) = extent(polygon, direction);
        ((least + most) * 1e4).round() as i32
    })
}
