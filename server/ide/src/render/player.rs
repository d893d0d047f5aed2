//! An entry as cubing.js plays it, in the preview panel and on Twizzle.

use alg_grammar::{ClockTurn, Dialect, Puzzle, Turn};
use alg_semantics::Item;
use alg_semantics::eval::StepKind;

use crate::render::summary::{is_for_a_case, other_shape};

/// For the alg and its setup together.
const MOST_TURNS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The id that cubing.js has for the puzzle.
    pub puzzle: String,
    /// The earlier steps of a solve.
    pub setup: String,
    pub alg: String,
    /// Whether the puzzle is solved at the end of the alg, rather than at the start of the setup.
    pub ends_solved: bool,
}

impl Player {
    /// `None` if cubing.js lacks the puzzle, or the entry has no state, has cycles or is too long.
    pub(crate) fn of(item: &Item<'_>) -> Option<Player> {
        let puzzle = item.puzzle();
        let id = match puzzle {
            Puzzle::Cube(size @ ..=7) => format!("{size}x{size}x{size}"),
            Puzzle::Cube(_) => return None,
            _ => puzzle.to_string(),
        };
        let other_shape = other_shape(item).is_some();
        if !other_shape {
            item.state().ok()?;
        }
        let (setup, alg) = match item.step {
            Some(_) => solve_up_to(item)?,
            None => (Vec::new(), item.expand(item.sound_alg()?, MOST_TURNS).turns()?),
        };
        let (setup, alg) = (spell(&setup, puzzle)?, spell(&alg, puzzle)?);
        Some(Player { puzzle: id, setup, alg, ends_solved: other_shape || is_for_a_case(item) })
    }

    pub fn anchor(&self) -> &'static str {
        if self.ends_solved { "end" } else { "start" }
    }

    pub(crate) fn twizzle_url(&self) -> String {
        let fields = [
            ("alg", &*self.alg, ""),
            ("setup-alg", &self.setup, ""),
            ("setup-anchor", self.anchor(), "start"),
            ("puzzle", &self.puzzle, "3x3x3"),
        ];
        let given = fields.iter().filter(|(_, value, default)| value != default);
        let query: Vec<_> =
            given.map(|(key, value, _)| format!("{key}={}", encode(value))).collect();
        format!("https://alpha.twizzle.net/edit/?{}", query.join("&"))
    }
}

/// Primes are not escaped, to keep the address short: terminal editors size a hover to fit it.
fn encode(value: &str) -> String {
    let encoded = |byte: u8| match byte {
        b' ' => "+".into(),
        _ if byte.is_ascii_alphanumeric() || b"'-".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    value.bytes().map(encoded).collect()
}

/// The turns done on a scramble, and those done on its inverse.
#[derive(Default)]
struct Sides {
    normal: Vec<Turn>,
    inverse: Vec<Turn>,
}

impl Sides {
    fn add(&mut self, item: &Item<'_>) -> Option<()> {
        let room = MOST_TURNS - self.normal.len() - self.inverse.len();
        if item.step_kind()? == StepKind::Scramble {
            self.normal.extend(item.expand(item.sound_alg()?, room).turns()?);
            return Some(());
        }
        let normal = item.turns_on_side(false, room)?;
        self.inverse.extend(item.turns_on_side(true, room - normal.len())?);
        self.normal.extend(normal);
        Some(())
    }
}

/// The setup and the turns of a step. One that is wholly on the inverse scramble is played there.
fn solve_up_to(item: &Item<'_>) -> Option<(Vec<Turn>, Vec<Turn>)> {
    let is_solution = item.step_kind()? == StepKind::Solution;
    let end = item.above.as_deref().unwrap_or(item).statement.span.start;
    let mut sides = Sides::default();
    for earlier in item.document.items_in(item.unit).take_while(|it| it.statement.span.start < end)
    {
        let leads_here = match earlier.step_kind() {
            Some(StepKind::Scramble) => true,
            Some(StepKind::Step) => !is_solution,
            _ => false,
        };
        if leads_here {
            sides.add(&earlier)?;
        }
    }
    let (normal_before, inverse_before) = (sides.normal.len(), sides.inverse.len());
    sides.add(item)?;
    let Sides { normal, inverse } = sides;
    let (undone, mut done, before) = match (normal.len(), inverse.len()) {
        (len, more) if len == normal_before && more > inverse_before => {
            (normal, inverse, inverse_before)
        }
        _ => (inverse, normal, normal_before),
    };
    let alg = done.split_off(before);
    Some((undone.into_iter().rev().map(Turn::inverse).chain(done).collect(), alg))
}

/// cubing.js reads all that `wca` writes, except for some Clock pins.
fn spell(turns: &[Turn], puzzle: Puzzle) -> Option<String> {
    const PINS: [(&str, &str); 6] =
        [("ur", "DLw"), ("dr", "ULw"), ("dl", "URw"), ("ul", "DRw"), ("/", "MUR"), ("\\", "MUL")];
    let turns = turns.iter().filter(|turn| !matches!(turn, Turn::Clock(ClockTurn::LeaveUp(_))));
    let text = Dialect::wca(puzzle).spell(&turns.copied().collect::<Vec<_>>())?;
    Some(match puzzle {
        Puzzle::Clock => PINS.iter().fold(text, |text, (ours, theirs)| text.replace(ours, theirs)),
        _ => text,
    })
}
