//! Pictures side by side, each with a caption.

use super::svg::{self, HEIGHT};
use super::{Cell, Grid, Picture};

/// The caption is in lower case, so that in text it cannot be taken for stickers.
pub type Captioned<'a> = (&'static str, Picture<'a>);

/// The widest image that an editor's hover shows without scrolling sideways.
const MAX_WIDTH_PIXELS: f64 = 680.0;
const MAX_COLUMNS: usize = 76;

impl Picture<'_> {
    /// One image that is no higher than a single picture may be.
    pub fn svg_row(pictures: &[Captioned<'_>]) -> String {
        const GAP: f64 = 20.0;
        const CAPTION: f64 = 16.0;
        let images: Vec<_> = pictures.iter().map(|(_, picture)| picture.image()).collect();
        let gaps = GAP * images.len().saturating_sub(1) as f64;
        let wide: f64 = images.iter().map(|image| image.width).sum();
        let high = images.iter().map(|image| image.height).fold(0.0, f64::max);
        let scale = ((MAX_WIDTH_PIXELS - gaps) / wide).min((HEIGHT - CAPTION) / high).min(1.0);
        let (mut left, mut content) = (0.0, String::new());
        for (image, (caption, _)) in images.iter().zip(pictures) {
            let top = CAPTION + (high - image.height) * scale / 2.0;
            content += &svg::caption(left + image.width * scale / 2.0, 11.0, caption);
            content += &format!(
                r#"<g transform="translate({left:.1} {top:.1})scale({scale:.3})">{}</g>"#,
                image.content
            );
            left += image.width * scale + GAP;
        }
        svg::Image { width: wide * scale + gaps, height: high * scale + CAPTION, content }.svg()
    }

    /// The pictures are stacked where they would be too wide together.
    pub fn grid_row(pictures: &[Captioned<'_>]) -> Grid {
        const GAP: usize = 4;
        let mut all = Grid::default();
        for (caption, picture) in pictures {
            let mut rows = picture.grid().rows;
            rows.insert(0, vec![Cell::Text((*caption).to_owned())]);
            let left = widest(&all.rows).next_multiple_of(2) + GAP;
            if all.rows.is_empty() {
                all.rows = rows;
            } else if left + widest(&rows) > MAX_COLUMNS {
                all.rows.push(Vec::new());
                all.rows.extend(rows);
            } else {
                all.rows.resize(all.rows.len().max(rows.len()), Vec::new());
                for (row, more) in all.rows.iter_mut().zip(rows).filter(|row| !row.1.is_empty()) {
                    row.push(Cell::Text(" ".repeat(left - columns(row))));
                    row.extend(more);
                }
            }
        }
        all
    }
}

fn columns(row: &[Cell]) -> usize {
    row.iter().map(|cell| if let Cell::Text(text) = cell { text.chars().count() } else { 2 }).sum()
}

fn widest(rows: &[Vec<Cell>]) -> usize {
    rows.iter().map(|row| columns(row)).max().unwrap_or(0)
}
