//! The diagram of alg sheets: the top face from above, with a strip of each side round it.

use alg_grammar::{Face, Puzzle};

use super::scheme::GREY;
use super::svg::{BODY, Drawing, Image, View, rectangle};
use super::{Cell, Colour, Grid, Scheme};
use crate::geometry::Vector;
use crate::{Effect, State};

/// What a last-layer diagram shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LastLayerView {
    /// The top colour against grey, for OLL.
    Orientation,
    Colours,
    /// Colours, and an arrow from each piece to where it belongs, for PLL up to 3x3.
    Arrows,
    /// Colours with grey edges, for CMLL and CLL.
    Corners,
}

/// A row and a column. The top face starts at 1, inside the strips.
type GridPosition = (usize, usize);

pub struct Diagram {
    size: usize,
    stickers: Vec<(GridPosition, (&'static str, Colour))>,
    arrows: Vec<(GridPosition, GridPosition)>,
}

const PIXELS: f64 = 132.0;
/// The depth of a strip, if a sticker of the top face is 1 wide.
const STRIP: f64 = 0.4;

impl Diagram {
    pub fn new(state: &State, scheme: &Scheme, view: LastLayerView) -> Diagram {
        // Undoing the rotation first changes the colours, and leaves the pieces where they are.
        let recoloured = state.net_rotation().state.inverse().followed_by(state);
        let (size, faces) = (usize::from(state.puzzle().layers()), scheme.faces(Puzzle::THREE));
        let mut diagram = Diagram { size, stickers: Vec::new(), arrows: Vec::new() };
        recoloured.with_stickers(|model, stickers| {
            for (facelet, &sticker) in (0..).zip(stickers) {
                let Some(at) = spot(facelet, size) else { continue };
                let home = model.face_index(sticker);
                let matters = match view {
                    LastLayerView::Orientation => home == Face::U as usize,
                    LastLayerView::Corners => model.piece_of(sticker).len() != 2,
                    LastLayerView::Colours | LastLayerView::Arrows => true,
                };
                diagram.stickers.push((at, if matters { faces[home] } else { (".", GREY) }));
                let on_top = |facelet: u16| model.facelet(facelet).face == Face::U as u8;
                // A big cube has pieces that look alike, so their arrows would mean nothing.
                if view == LastLayerView::Arrows && size <= 3 && on_top(facelet) {
                    let top = model.piece_of(sticker).iter().find(|&&member| on_top(member));
                    let goal = top.and_then(|&top| spot(top, size)).filter(|&goal| goal != at);
                    diagram.arrows.extend(goal.map(|goal| (at, goal)));
                }
            }
        });
        diagram
    }

    pub fn image(&self) -> Image {
        let size = self.size as f64;
        let strip = STRIP * size / 3.0;
        let span = |at: usize| match at {
            0 => (-strip, strip),
            _ if at > self.size => (size, strip),
            _ => (at as f64 - 1.0, 1.0),
        };
        let mut drawing = Drawing::default();
        let long = size + 2.0 * strip;
        drawing.bodies =
            vec![rectangle(-strip, 0.0, long, size), rectangle(0.0, strip, size, long)];
        for &((row, column), (_, colour)) in &self.stickers {
            let ((top, height), (left, width)) = (span(row), span(column));
            drawing.stickers.push((rectangle(left, -top, width, height), colour));
        }
        let view = drawing.view(PIXELS);
        let content = drawing.draw(&view, 2.6, 2.5) + &self.arrows_svg(&view);
        Image { width: PIXELS, height: PIXELS, content }
    }

    fn arrows_svg(&self, view: &View) -> String {
        let centre =
            |(row, column): GridPosition| Vector(column as f64 - 0.5, 0.5 - row as f64, 0.0);
        let pixel = 1.0 / view.scale;
        let mut path = String::new();
        for &(from, to) in &self.arrows {
            let along = (centre(to) - centre(from)).unit() * pixel;
            let across = Vector::Z.cross(along);
            let is_swap = self.arrows.contains(&(to, from));
            let (tail, tip) = (centre(from) + along * 6.0, centre(to) - along * 2.0);
            // Each arrow of a swap draws its own half.
            let tail = if is_swap { (centre(from) + centre(to)) * 0.5 - along } else { tail };
            let neck = tip - along * 10.0;
            let half = [(tail, 1.2), (neck, 1.2), (neck, 4.8)];
            let left = half.iter().map(|&(point, width)| point + across * width);
            let right = half.iter().rev().map(|&(point, width)| point - across * width);
            path += &view.path(&left.chain([tip]).chain(right).collect::<Vec<_>>());
        }
        if path.is_empty() {
            return path;
        }
        let halo = r##"fill="#fff" stroke="#fff" stroke-width="1.6" stroke-linejoin="round""##;
        format!(r#"<path {halo} d="{path}"/><path fill="{BODY}" d="{path}"/>"#)
    }

    /// The arrows are in a square of their own on the right, each pointing where its piece goes.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::default();
        for &((row, column), sticker) in &self.stickers {
            grid.put(row, column, Cell::sticker(sticker));
        }
        for row in (1..=self.size).filter(|_| !self.arrows.is_empty()) {
            let arrow = |column: usize| {
                let goal = self.arrows.iter().find(|arrow| arrow.0 == (row, column));
                let (to_row, to_column) = goal.map_or((row, column), |arrow| arrow.1);
                let [down, right] = [to_row.cmp(&row), to_column.cmp(&column)];
                let index = (down as i32 + 1) * 3 + right as i32 + 1;
                ["↖", "↑", "↗", "←", "·", "→", "↙", "↓", "↘"][index as usize]
            };
            let arrows: Vec<&str> = (1..=self.size).map(arrow).collect();
            grid.put(row, self.size + 3, Cell::Text(arrows.join(" ")));
        }
        grid
    }
}

/// Where a facelet of the top layer is drawn.
fn spot(facelet: u16, size: usize) -> Option<GridPosition> {
    let (face, index) =
        (usize::from(facelet) / (size * size), usize::from(facelet) % (size * size));
    match Face::ALL[face] {
        Face::U => Some((index / size + 1, index % size + 1)),
        _ if index >= size => None,
        Face::F => Some((size + 1, index + 1)),
        Face::R => Some((size - index, size + 1)),
        Face::B => Some((0, size - index)),
        Face::L => Some((index + 1, 0)),
        Face::D => None,
    }
}
