//! Points in space: x to the right, y up, z towards the viewer.

use std::ops::{Add, Mul, Neg, Sub};

/// Lengths that differ by less than this count as equal.
pub const EPSILON: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub struct Vector(pub f64, pub f64, pub f64);

impl Vector {
    pub const X: Vector = Vector(1.0, 0.0, 0.0);
    pub const Y: Vector = Vector(0.0, 1.0, 0.0);
    pub const Z: Vector = Vector(0.0, 0.0, 1.0);

    /// The unit vector at a height, `degrees` round from the front towards the right.
    pub fn bearing(height: f64, degrees: f64) -> Vector {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let radius = (1.0 - height * height).sqrt();
        Vector(radius * sin, height, radius * cos)
    }

    pub fn mean(points: impl ExactSizeIterator<Item = Vector>) -> Vector {
        let share = 1.0 / points.len() as f64;
        points.fold(Vector(0.0, 0.0, 0.0), Add::add) * share
    }

    pub fn dot(self, other: Vector) -> f64 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    pub fn cross(self, other: Vector) -> Vector {
        let (Vector(a, b, c), Vector(x, y, z)) = (self, other);
        Vector(b * z - c * y, c * x - a * z, a * y - b * x)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Vector {
        self * (1.0 / self.length())
    }

    pub fn is_parallel_to(self, other: Vector) -> bool {
        self.cross(other).length() < EPSILON
    }

    /// The map that turns space clockwise, as seen from this unit vector's tip.
    pub fn rotation(self, full_turns: f64) -> impl Fn(Vector) -> Vector {
        let (sin, cos) = (-full_turns * std::f64::consts::TAU).sin_cos();
        move |point| point * cos + self.cross(point) * sin + self * (self.dot(point) * (1.0 - cos))
    }
}

impl Add for Vector {
    type Output = Vector;
    fn add(self, other: Vector) -> Vector {
        Vector(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Sub for Vector {
    type Output = Vector;
    fn sub(self, other: Vector) -> Vector {
        self + -other
    }
}

impl Neg for Vector {
    type Output = Vector;
    fn neg(self) -> Vector {
        self * -1.0
    }
}

impl Mul<f64> for Vector {
    type Output = Vector;
    fn mul(self, scale: f64) -> Vector {
        Vector(self.0 * scale, self.1 * scale, self.2 * scale)
    }
}
