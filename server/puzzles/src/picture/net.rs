//! Unfolds a solid into the net that scramble sheets use.

use alg_grammar::Puzzle;

use crate::geometry::{Model, Polygon, Side, Vector};

/// One face in the plane z = 0.
pub struct FlatFace {
    pub outline: Polygon,
    /// In the order of the face's facelets.
    pub stickers: Vec<Polygon>,
}

/// A face and the neighbours that are folded out round it.
struct FaceCluster {
    /// The one in the middle comes first.
    faces: &'static [&'static str],
    centre: (f64, f64),
    /// Where the middle face's right and up point in the net.
    right: (f64, f64),
    up: (f64, f64),
}

fn clusters(puzzle: Puzzle) -> Vec<FaceCluster> {
    let upright =
        |faces, x| FaceCluster { faces, centre: (x, 0.0), right: (1.0, 0.0), up: (0.0, 1.0) };
    match puzzle {
        Puzzle::Pyraminx => vec![upright(&["F", "L", "R", "D"], 0.0)],
        Puzzle::Megaminx => vec![
            upright(&["U", "F", "R", "BR", "BL", "L"], 0.0),
            FaceCluster {
                faces: &["D", "FR", "DR", "B", "DL", "FL"],
                centre: (3.804, -0.382),
                right: (-1.0, 0.0),
                up: (0.0, -1.0),
            },
        ],
        // Seen along the diagonal through UFR, with the hidden faces folded out.
        Puzzle::Skewb => {
            let run = 0.75_f64.sqrt();
            vec![
                FaceCluster { right: (run, -0.5), ..upright(&["F", "L", "D"], -run) },
                FaceCluster { right: (run, 0.5), ..upright(&["R", "B"], run) },
                FaceCluster {
                    faces: &["U"],
                    centre: (0.0, 1.5),
                    right: (run, -0.5),
                    up: (run, 0.5),
                },
            ]
        }
        _ => vec![upright(&["F", "U", "R", "D", "L"], 0.0), upright(&["B"], 4.0)],
    }
}

/// The faces in the model's order, each shrunk a little to leave a gap between them.
pub fn unfold(model: &Model) -> Vec<FlatFace> {
    let clusters = clusters(model.puzzle);
    let shrink = if model.puzzle == Puzzle::Pyraminx { 0.88 } else { 0.91 };
    let flatten = |side: &Side| {
        let cluster = clusters.iter().find(|cluster| cluster.faces.contains(&side.name))?;
        let middle = model.solid.sides.iter().find(|middle| middle.name == cluster.faces[0])?;
        let (fold, (right, up)) = (fold(side.normal, middle.normal), middle.frame());
        let flat = |(x, y)| Vector(x, y, 0.0);
        let place = |point: Vector| {
            let point = fold(side.normal + (point - side.normal) * shrink);
            flat(cluster.centre)
                + flat(cluster.right) * point.dot(right)
                + flat(cluster.up) * point.dot(up)
        };
        let placed = |polygon: Polygon| polygon.into_iter().map(place).collect();
        let stickers = model.solid.stickers(side).into_iter().map(placed).collect();
        Some(FlatFace { outline: placed(model.solid.outline(side)), stickers })
    };
    model.solid.sides.iter().filter_map(flatten).collect()
}

/// Swings a face about the edge that it shares with another, into that face's plane.
fn fold(face: Vector, onto: Vector) -> impl Fn(Vector) -> Vector {
    let hinge = (face + onto) * (1.0 / (1.0 + face.dot(onto)));
    let swing = (!face.is_parallel_to(onto))
        .then(|| onto.cross(face).unit().rotation(face.dot(onto).acos() / std::f64::consts::TAU));
    move |point| swing.as_ref().map_or(point, |swing| hinge + swing(point - hinge))
}
