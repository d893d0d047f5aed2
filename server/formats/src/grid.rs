//! Reads a 3-style grid: a cell holds the cycle of the buffer, its column's sticker and its row's.

use std::collections::BTreeMap;

use alg_grammar::{Face, one_line, piece_faces};
use alg_semantics::Document;

use super::cell::{Cell, Row, filled, joined_text, read_cell};
use super::judge::words;
use super::{Collector, Line, Piece};

/// A sticker, by the faces of its piece: its own first, the others in a fixed order.
type Sticker = Vec<Face>;

/// No cube has more stickers of one kind.
const MOST_STICKERS: usize = 24;

/// The title of a row or a column: `UBL`, `UB (A)` or only a letter.
struct Title<'a> {
    cell: &'a Cell,
    /// The sticker, if the title names one.
    faces: Option<Vec<Face>>,
}

impl Title<'_> {
    fn read(cell: &Cell) -> Option<Title<'_>> {
        let words: Vec<&str> = words(&cell.text).take(3).collect();
        let faces = words.iter().find_map(|word| named_faces(word));
        let letters = words
            .iter()
            .filter(|word| word.chars().count() == 1 && word.starts_with(char::is_alphabetic))
            .count();
        (letters <= 1 && words.len() == letters + usize::from(faces.is_some()) && !words.is_empty())
            .then_some(Title { cell, faces })
    }
}

/// `UBL` or `ubl`. Mixed case, as in `UBl`, is for the pieces of bigger cubes.
fn named_faces(word: &str) -> Option<Vec<Face>> {
    piece_faces(word).or_else(|| {
        piece_faces(&word.to_uppercase()).filter(|_| !word.contains(char::is_uppercase))
    })
}

pub fn is_header(row: &Row) -> bool {
    let titles = row.iter().filter_map(Title::read).count();
    (2..=MOST_STICKERS + 1).contains(&titles)
        && titles + 2 >= filled(row).count()
        && titles * 2 > filled(row).count()
        && !row.iter().any(|cell| cell.text.contains('\''))
}

struct Case<'a> {
    column: usize,
    row: usize,
    cell: &'a Cell,
    /// Where its alg sends each sticker, if it moves three pieces.
    cycle: BTreeMap<Sticker, Sticker>,
}

/// Reads rows whose first is a header, if the algs in them show that they are such a grid.
pub fn read(rows: &[Row], collector: &mut Collector<'_>) -> bool {
    let Some((header, body)) = rows.split_first().filter(|(first, _)| is_header(first)) else {
        return false;
    };
    let margin = margin(body);
    let columns: Vec<Option<Title<'_>>> = header
        .iter()
        .enumerate()
        .map(|(index, cell)| Title::read(cell).filter(|_| index != margin))
        .collect();

    let titles: Vec<_> = body.iter().map(|row| Title::read(row.get(margin)?)).collect();
    let (mut cases, mut strays) = (Vec::new(), Vec::new());
    for (row, (cells, title)) in body.iter().zip(&titles).enumerate() {
        let mut stray = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            match title {
                Some(title) if std::ptr::eq(title.cell, cell) => {}
                Some(_) if matches!(columns.get(column), Some(Some(_))) => {
                    let case = || Case { column, row, cell, cycle: cycle(&cell.text) };
                    cases.extend((!cell.text.is_empty()).then(case));
                }
                _ => stray.push(cell),
            }
        }
        strays.push(joined_text(stray));
    }
    let grid = Grid { columns, rows: titles, cases };
    let Some(layout) = grid.layout(collector) else {
        if grid.cases.len() > 1 {
            let note = "a table looks like a 3-style grid, but its algs show no buffer; name it with --buffer";
            collector.notes.push(note.into());
        }
        return false;
    };
    let corner =
        joined_text(header.iter().zip(&grid.columns).filter(|it| it.1.is_none()).map(|it| it.0));
    collector.pieces.extend(Some(corner).filter(|text| !text.is_empty()).map(Piece::Remark));
    collector.pieces.extend(strays.into_iter().filter(|text| !text.is_empty()).map(Piece::Unread));
    grid.write(&layout, collector);
    true
}

/// The column that holds the titles of the rows.
fn margin(rows: &[Row]) -> usize {
    let titles =
        |column: &usize| rows.iter().filter_map(|row| Title::read(row.get(*column)?)).count();
    (0..MOST_STICKERS + 4).rev().max_by_key(titles).unwrap_or(0)
}

struct Grid<'a> {
    columns: Vec<Option<Title<'a>>>,
    rows: Vec<Option<Title<'a>>>,
    cases: Vec<Case<'a>>,
}

#[derive(Clone)]
struct Layout {
    buffer: Vec<Face>,
    is_column_first: bool,
}

/// A row (`false`) or a column (`true`), and its index.
type Lane = (bool, usize);

impl Case<'_> {
    /// Sheets fill the impossible cells with a dash or an `x`.
    fn is_filler(&self) -> bool {
        self.cell.text.chars().nth(1).is_none()
    }

    /// The lanes of the first target and of the second.
    fn lanes(&self, layout: &Layout) -> [Lane; 2] {
        let (column, row) = ((true, self.column), (false, self.row));
        if layout.is_column_first { [column, row] } else { [row, column] }
    }

    fn targets(&self, layout: &Layout) -> Option<[&Sticker; 2]> {
        let first = self.cycle.get(&sticker(&layout.buffer))?;
        Some([first, self.cycle.get(first)?])
    }
}

impl Grid<'_> {
    fn title(&self, (is_column, index): Lane) -> Option<&Title<'_>> {
        if is_column { &self.columns[index] } else { &self.rows[index] }.as_ref()
    }

    /// The sticker of each lane: the one in its title, or else the one that most of its algs use.
    fn stickers(&self, layout: &Layout) -> BTreeMap<Lane, Vec<Face>> {
        let mut votes: BTreeMap<Lane, BTreeMap<&Vec<Face>, usize>> = BTreeMap::new();
        for case in &self.cases {
            for (place, lane) in case.lanes(layout).into_iter().enumerate() {
                let written = self.title(lane).and_then(|title| title.faces.as_ref());
                if let Some(faces) = written.or(case.targets(layout).map(|targets| targets[place]))
                {
                    *votes.entry(lane).or_default().entry(faces).or_default() += 1;
                }
            }
        }
        let winner = |votes: BTreeMap<&Vec<Face>, usize>| {
            Some(votes.into_iter().max_by_key(|it| it.1)?.0.clone())
        };
        votes.into_iter().filter_map(|(lane, votes)| Some((lane, winner(votes)?))).collect()
    }

    /// How many algs do what a layout says of their cells.
    fn fits(&self, layout: &Layout) -> usize {
        let stickers = self.stickers(layout);
        let fits = |case: &&Case<'_>| {
            let expected = case.lanes(layout).map(|lane| stickers.get(&lane).map(|it| sticker(it)));
            case.targets(layout)
                .is_some_and(|targets| targets.map(|it| Some(it.clone())) == expected)
        };
        self.cases.iter().filter(fits).count()
    }

    fn best_layout(&self, buffers: &[Vec<Face>]) -> Option<(usize, Layout)> {
        let layouts = buffers.iter().flat_map(|buffer| {
            [false, true].map(|is_column_first| Layout { buffer: buffer.clone(), is_column_first })
        });
        // The first of equal layouts wins. With letters alone, every sticker of the buffer fits equally.
        layouts.map(|layout| (self.fits(&layout), layout)).min_by_key(|it| std::cmp::Reverse(it.0))
    }

    fn layout(&self, collector: &mut Collector<'_>) -> Option<Layout> {
        let mut moved: Vec<Sticker> =
            self.cases.iter().flat_map(|case| case.cycle.keys().cloned()).collect();
        moved.sort_by_key(|faces| {
            let is_off = |face: Face| faces[0].pole().axis != face.pole().axis;
            (is_off(Face::U), is_off(Face::F), faces.clone())
        });
        let common =
            moved.chunk_by(|a, b| a == b).filter(|uses| uses.len() * 3 >= self.cases.len());
        let found = self.best_layout(&common.map(|uses| uses[0].clone()).collect::<Vec<_>>());
        let found = found.filter(|(fits, _)| fits * 3 >= self.cases.len());
        let given = collector.options.buffer.clone().and_then(|buffer| self.best_layout(&[buffer]));
        let (fits, mut layout) = given.clone().or(found.clone())?;
        if let Some((better, found)) = found.filter(|(better, _)| *better > fits) {
            layout.is_column_first = found.is_column_first;
            let (given, found) = (name(&layout.buffer), name(&found.buffer));
            collector.notes.push(format!("{better} algs fit the buffer {found}, but only {fits} fit {given}: is --buffer right?"));
        }
        let order = if layout.is_column_first { "column, then row" } else { "row, then column" };
        let source = if given.is_some() { "" } else { " (found from the algs)" };
        collector.notes.push(format!(
            "a 3-style grid: each cell is the buffer {}{source}, then {order}; {fits} of {} cells fit that",
            name(&layout.buffer),
            self.cases.iter().filter(|case| !case.is_filler()).count(),
        ));
        Some(layout)
    }

    fn write(&self, layout: &Layout, collector: &mut Collector<'_>) {
        let (stickers, buffer) = (self.stickers(layout), name(&layout.buffer));
        let written =
            |lane| self.title(lane).map_or(String::new(), |title| one_line(&title.cell.text));
        let directives = ["@stage 3style".into(), format!("@buffer {buffer}")];
        collector.pieces.extend(directives.map(Piece::Verbatim));
        let mut cases: Vec<&Case<'_>> = self.cases.iter().collect();
        cases.sort_by_key(|case| case.lanes(layout));
        for cases in cases.chunk_by(|a, b| a.lanes(layout)[0] == b.lanes(layout)[0]) {
            collector
                .pieces
                .push(Piece::Heading { level: 2, title: written(cases[0].lanes(layout)[0]) });
            for case in cases {
                let lanes = case.lanes(layout);
                let [first, second] = lanes
                    .map(|lane| stickers.get(&lane).map_or_else(|| written(lane), |it| name(it)));
                let label = format!("{buffer}-{first}-{second}");
                if case.is_filler() {
                    collector.pieces.push(Piece::Unread(format!("{label}: {}", case.cell.text)));
                    continue;
                }
                let letters = lanes.map(|lane| {
                    words(&written(lane)).filter(|it| named_faces(it).is_none()).collect::<String>()
                });
                let mut line =
                    Line { label: Some(label), comment: letters.concat(), ..Line::default() };
                line.add_comment(&case.cell.links.join("; "));
                read_cell(case.cell, line, collector);
            }
        }
        collector.pieces.push(Piece::Verbatim(super::stage::NO_STAGE.into()));
    }
}

fn name(faces: &[Face]) -> String {
    faces.iter().map(|face| face.letter()).collect()
}

/// Spelt as cubers do: U or D before F or B before R or L.
fn sticker(faces: &[Face]) -> Sticker {
    let mut faces = faces.to_vec();
    faces[1..].sort_by_key(|face| "UDFBRL".find(face.letter()));
    faces
}

/// The sticker on a facelet of a 3x3.
fn sticker_at(facelet: usize) -> Sticker {
    use Face::*;
    let face = Face::ALL[facelet / 9];
    let (top, left) = [(B, L), (U, F), (U, L), (F, L), (U, B), (U, R)][facelet / 9];
    let beside = |near: Face, step: usize| [Some(near), None, Some(near.opposite())][step];
    let faces = [Some(face), beside(top, facelet % 9 / 3), beside(left, facelet % 3)];
    sticker(&faces.into_iter().flatten().collect::<Vec<_>>())
}

fn cycle(cell: &str) -> BTreeMap<Sticker, Sticker> {
    let document = Document::alone(&format!("\"a\": {}", cell.lines().next().unwrap_or("")));
    let state = document.item_at(0).and_then(|item| item.state().ok());
    let homes = state.and_then(|state| state.upright().permutation());
    let moved =
        homes.into_iter().flatten().map(usize::from).enumerate().filter(|(at, home)| at != home);
    let cycle: BTreeMap<_, _> =
        moved.map(|(at, home)| (sticker_at(home), sticker_at(at))).collect();
    if matches!(cycle.len(), 6 | 9) { cycle } else { BTreeMap::new() }
}
