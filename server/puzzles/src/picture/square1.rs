//! Pictures of a Square-1: each layer from outside, and the equator from the front.

use alg_grammar::{Face, Puzzle};

use super::svg::{self, Drawing, HEIGHT, Image, rectangle};
use super::{Cell, Grid, Scheme};
use crate::geometry::Vector;
use crate::state::square1::{PIECES, Square1, is_second_half_of_corner};

/// The face that a wedge shows on top or underneath, and the one that it shows at the side.
fn faces_of(wedge: u8) -> (Face, Face) {
    use Face::*;
    match usize::from(wedge) {
        top @ ..12 => (U, [F, L, B, R][top.div_ceil(3) % 4]),
        bottom => (D, [F, R, B, L][(bottom + 1) / 3 % 4]),
    }
}

/// The wedges of each piece of a layer. A corner across the cut comes first.
fn pieces(layer: &[u8]) -> (bool, Vec<Vec<u8>>) {
    let joins = |&a: &u8, &b: &u8| a + 1 == b && is_second_half_of_corner(b.into());
    let straddles = joins(&layer[11], &layer[0]);
    let mut wedges = layer.to_vec();
    wedges.rotate_right(straddles.into());
    (straddles, wedges.chunk_by(joins).map(<[u8]>::to_vec).collect())
}

/// How far the side stickers reach, if the top stickers reach 1.
const RIM: f64 = 1.3;
const LAYER_CENTRES: [f64; 2] = [-1.95, 1.95];

pub fn image(square1: &Square1, scheme: &Scheme) -> Image {
    let colours = scheme.faces(Puzzle::Square1);
    let colour = |face: Face| colours[face as usize].1;
    let mut drawing = Drawing::default();
    // The front is at the bottom of the top layer, and at the top of the bottom layer.
    for ((layer, x), cut) in square1.wedges.chunks(12).zip(LAYER_CENTRES).zip([195.0, -15.0]) {
        let centre = Vector(x, 0.0, 0.0);
        let (straddles, pieces) = pieces(layer);
        let mut angle = if straddles { cut - 30.0 } else { cut };
        for piece in pieces {
            let is_corner = PIECES[usize::from(piece[0])].len() == 3 && piece.len() == 2;
            let edge: Vec<Vector> = (0..=piece.len())
                .map(|step| {
                    let (sin, cos) = (angle + 30.0 * step as f64).to_radians().sin_cos();
                    let slant: f64 = if is_corner && step == 1 { 45.0 } else { 15.0 };
                    Vector(sin, cos, 0.0) * (1.0 / slant.to_radians().cos())
                })
                .collect();
            let kite =
                |reach| [centre].into_iter().chain(edge.iter().map(move |&p| centre + p * reach));
            drawing.bodies.push(kite(RIM).collect());
            drawing.stickers.push((kite(1.0).collect(), colour(faces_of(piece[0]).0)));
            for (&wedge, ends) in piece.iter().zip(edge.windows(2)) {
                let strip = [ends[0], ends[0] * RIM, ends[1] * RIM, ends[1]].map(|p| centre + p);
                drawing.stickers.push((strip.to_vec(), colour(faces_of(wedge).1)));
            }
            angle += 30.0 * piece.len() as f64;
        }
    }
    let short = RIM * (1.0 - 15_f64.to_radians().tan());
    let right = if square1.kite { (short, Face::B) } else { (2.0 * RIM - short, Face::F) };
    for (left, (width, face)) in [(-RIM, (short, Face::F)), (short - RIM, right)] {
        drawing.bodies.push(rectangle(left, -2.0, width, 0.4));
        drawing.stickers.push((rectangle(left, -2.0, width, 0.4), colour(face)));
    }
    framed(drawing)
}

/// Adds captions, and uses the same scale for every shape.
fn framed(drawing: Drawing) -> Image {
    let frame = Drawing { bodies: vec![rectangle(-3.85, 1.88, 7.7, 4.28)], stickers: Vec::new() };
    let view = frame.view(HEIGHT);
    let mut content = drawing.draw(&view, 1.6, 1.0);
    for (x, name) in LAYER_CENTRES.into_iter().zip(["top", "bottom"]) {
        let (x, y) = view.pixel(Vector(x * 1.15, -2.3, 0.0));
        content += &svg::caption(x, y, name);
    }
    Image { width: view.width, height: HEIGHT, content }
}

/// Each layer unrolled clockwise from the front end of the cut, with its side stickers below.
pub fn grid(square1: &Square1, scheme: &Scheme) -> Grid {
    let colours = scheme.faces(Puzzle::Square1);
    let cell = |face: Face| Cell::sticker(colours[face as usize]);
    let label = |text: &str| Cell::Text(format!("{text:8}"));
    let mut grid = Grid::default();
    for ((layer, name), row) in square1.wedges.chunks(12).zip(["top", "bottom"]).zip([0, 3]) {
        grid.put(row, 0, label(name));
        grid.put(row + 1, 0, label(""));
        let mut column = 0;
        for piece in pieces(layer).1 {
            for (flat, side) in piece.into_iter().map(faces_of) {
                column += 1;
                grid.put(row, column, cell(flat));
                grid.put(row + 1, column, cell(side));
            }
            column += 1;
        }
    }
    let right: &[Face] = if square1.kite { &[Face::B] } else { &[Face::F, Face::F] };
    let equator = [label("equator"), cell(Face::F), Cell::Gap].into_iter();
    grid.rows.extend([Vec::new(), equator.chain(right.iter().map(|&face| cell(face))).collect()]);
    grid
}
