//! A picture made of text.

use super::Colour;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub rows: Vec<Vec<Cell>>,
}

/// Stickers and gaps are two columns wide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `face` is the sticker's home face, or `.` if it does not matter.
    Sticker {
        face: &'static str,
        colour: Colour,
    },
    Gap,
    /// Never holds a capital letter, so it cannot be taken for a sticker.
    Text(String),
}

impl Cell {
    pub(super) fn sticker((face, colour): (&'static str, Colour)) -> Cell {
        Cell::Sticker { face, colour }
    }
}

impl Grid {
    pub(super) fn put(&mut self, row: usize, column: usize, cell: Cell) {
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), Cell::Gap);
        cells[column] = cell;
    }

    pub fn emoji(&self) -> String {
        self.lines(|_, colour| colour.emoji.to_string())
    }

    /// Each sticker is its home face, padded with a space to two characters.
    pub fn letters(&self) -> String {
        self.lines(|face, _| format!("{face:2}"))
    }

    /// For a terminal with true colour. The squares leave a border, so white shows on white.
    pub fn ansi(&self) -> String {
        self.lines(|_, Colour { rgb: [red, green, blue], .. }| {
            format!("\x1b[48;2;34;34;34;38;2;{red};{green};{blue}m▇▇\x1b[0m")
        })
    }

    /// Every row ends with a line feed.
    fn lines(&self, sticker: impl Fn(&str, Colour) -> String) -> String {
        let mut text = String::new();
        for row in &self.rows {
            for cell in row {
                match cell {
                    Cell::Sticker { face, colour } => text += &sticker(face, *colour),
                    Cell::Gap => text += "  ",
                    Cell::Text(plain) => text += plain,
                }
            }
            text.push('\n');
        }
        text
    }
}
