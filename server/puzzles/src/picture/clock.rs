//! Pictures of a Clock: the front, and the back as seen after `y2`.

use alg_grammar::{ClockRotation, Pins};

use super::svg::{self, BODY, HEIGHT, Image};
use super::{Cell, Grid};
use crate::state::clock::{Clock, ClockOrientation};

struct Side {
    name: &'static str,
    dials: [u8; 9],
    /// Whether each pin is up, row by row.
    pins: [bool; 4],
    orientation: ClockOrientation,
}

fn sides(clock: &Clock) -> [Side; 2] {
    let side = |name, look: ClockOrientation| {
        let up = clock.pins().map_or(Pins::NONE, |up| look.pins(up));
        let pins = [Pins::UL, Pins::UR, Pins::DL, Pins::DR].map(|pin| up.contains(pin));
        let dials = look.dials(clock.dials).front;
        Side { name, dials, pins, orientation: clock.orientation.then(look) }
    };
    [side("front", Default::default()), side("back", ClockOrientation::of(ClockRotation::Y2))]
}

const RADIUS: f64 = 76.0;
/// The distance between the centres of neighbouring dials, in pixels.
const PITCH: f64 = 41.0;
const WIDTH: f64 = 332.0;

pub fn image(clock: &Clock) -> Image {
    let mut content = String::new();
    for (side, x) in sides(clock).iter().zip([WIDTH / 4.0, WIDTH * 0.75]) {
        content += &format!(r#"<g transform="translate({x} 81)">{}</g>"#, side_svg(side));
        content += &svg::caption(x, 174.0, side.name);
    }
    Image { width: WIDTH, height: HEIGHT, content }
}

fn circle(x: f64, y: f64, radius: f64, style: &str) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {style}/>"#)
}

fn side_svg(side: &Side) -> String {
    let (dark, light) = ("#27466e", "#d6e9fb");
    let (case, face) = if side.orientation.flipped { (light, dark) } else { (dark, light) };
    let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
    let mut svg = String::new();
    for (grow, fill) in [(1.5, "#6b7f99"), (0.0, case)] {
        let style = format!(r#"fill="{fill}""#);
        svg += &circle(0.0, 0.0, RADIUS + grow, &style);
        svg.extend(corners.map(|(x, y)| circle(x * PITCH, y * PITCH, 24.0 + grow, &style)));
    }
    let marks: String = (1..12)
        .map(|hour| (f64::from(hour) * 30.0).to_radians().sin_cos())
        .map(|(x, y)| format!("M{:.1} {:.1}h.1", x * 17.0, y * -17.0))
        .collect();
    for (index, hours) in (0..).zip(side.dials) {
        let [x, y] = [index % 3, index / 3].map(|at| f64::from(at - 1) * PITCH);
        let (noon, hand) = (u32::from(side.orientation.quarters) * 90, u32::from(hours) * 30);
        svg += &format!(
            r##"<g transform="translate({x} {y})rotate({noon})" stroke-linecap="round"><circle r="14" fill="{face}"/><path stroke="{face}" stroke-width="1.6" d="{marks}"/><path stroke="#ff5147" stroke-width="3" d="M0-16.5v-2"/><path transform="rotate({hand})" fill="{case}" d="M0-13.5 3.2-.8a3.3 3.3 0 1 1-6.4 0z"/></g>"##
        );
    }
    for ((x, y), up) in corners.into_iter().zip(side.pins) {
        let (radius, fill) = if up { (5.5, "#ffd21a") } else { (3.5, "#777") };
        let style = format!(r#"fill="{fill}" stroke="{BODY}""#);
        svg += &circle(x * PITCH / 2.0, y * PITCH / 2.0, radius, &style);
    }
    svg
}

/// Hours, with `●` for a pin that is up and `○` for one that is down.
pub fn grid(clock: &Clock) -> Grid {
    let [front, back] = sides(clock).map(|side| {
        let dials = |row: usize| {
            let [left, middle, right] = [0, 1, 2].map(|column| side.dials[row * 3 + column]);
            format!("{left:2}  {middle:2}  {right:2}")
        };
        let pins = |row: usize| {
            let pin = |column: usize| if side.pins[row * 2 + column] { '●' } else { '○' };
            format!("   {}   {}", pin(0), pin(1))
        };
        let noon =
            ["", " (12 right)", " (12 down)", " (12 left)"][usize::from(side.orientation.quarters)];
        [format!("{}{noon}", side.name), dials(0), pins(0), dials(1), pins(1), dials(2)]
    });
    let row = |(front, back)| vec![Cell::Text(format!("{front:18}{back}"))];
    Grid { rows: front.iter().zip(&back).map(row).collect() }
}
