//! Works out the turns of a table's macros.

use std::ops::Range;

use super::{Expansion, Table, TableError};
use crate::notation::rule::a_puzzle;
use crate::notation::tokens::Tokens;
use crate::text::digits_len;
use crate::{Meaning, Puzzle, Turn};

const MAX_TURNS: usize = 200;
const MAX_DEPTH: usize = 32;

pub(super) struct Macro {
    /// The index of the entry that it comes from.
    pub entry: usize,
    pub name: String,
    pub range: Range<usize>,
    pub body: String,
    pub body_range: Range<usize>,
    /// The amount in its name.
    pub times: i32,
}

#[derive(Clone)]
enum State {
    Waiting,
    Open,
    Done(Vec<Turn>),
    Failed,
}

/// Why a macro has no turns.
#[derive(Clone)]
enum Failure {
    Mistake(String),
    /// It uses a move that this puzzle lacks, which is no mistake if another puzzle has it.
    Missing(String),
    /// A macro that it uses has a failure, which is reported there.
    Elsewhere,
}

struct Resolver<'a> {
    table: &'a Table,
    puzzle: Puzzle,
    moves: &'a Tokens<Meaning>,
    macros: &'a [Macro],
    names: Tokens<usize>,
    states: Vec<State>,
    failures: Vec<(usize, Failure)>,
}

pub(super) fn define(table: &Table, puzzle: Puzzle, macros: &[Macro], out: &mut Expansion) {
    let mut names = Tokens::default();
    for (index, defined) in macros.iter().enumerate() {
        // A macro that clashes with a move is reported as that, not as using itself.
        let is_move = table.read(puzzle, &out.tokens, &defined.name);
        let is_move = is_move.is_some_and(|t| t.len == defined.name.len() && !t.is_invalid());
        if !is_move && names.get(&defined.name).is_none() {
            names.insert(&defined.name, index);
        }
    }
    let states = vec![State::Waiting; macros.len()];
    let mut resolver =
        Resolver { table, puzzle, moves: &out.tokens, macros, names, states, failures: Vec::new() };
    let all: Vec<_> = (0..macros.len()).map(|index| resolver.resolve(index, 0)).collect();
    for (index, failure) in resolver.failures {
        let Macro { entry, body_range, .. } = &macros[index];
        match failure {
            Failure::Mistake(message) => out.errors.push(TableError::new(body_range, message)),
            Failure::Missing(message) => {
                out.missing.push((*entry, TableError::new(body_range, message)))
            }
            Failure::Elsewhere => {}
        }
    }
    for (defined, turns) in macros.iter().zip(all) {
        let meaning = match turns {
            Ok(turns) if turns.len() == 1 => Meaning::Turn(turns[0]),
            Ok(turns) => Meaning::Turns(turns),
            Err(_) => continue,
        };
        let inserted = out.insert(table, puzzle, &defined.name, meaning, &defined.range);
        out.errors.extend(inserted.err());
        out.used.insert(defined.entry);
    }
}

fn too_long() -> Failure {
    Failure::Mistake(format!("this macro is too long: the most is {MAX_TURNS} moves"))
}

fn power(turns: Vec<Turn>, times: i32) -> Result<Vec<Turn>, Failure> {
    let count = times.unsigned_abs() as usize;
    if turns.len().saturating_mul(count) > MAX_TURNS {
        return Err(too_long());
    }
    let inverse = || turns.iter().rev().map(|turn| turn.inverse()).collect::<Vec<_>>();
    Ok(if times < 0 { inverse().repeat(count) } else { turns.repeat(count) })
}

impl Resolver<'_> {
    fn resolve(&mut self, index: usize, depth: usize) -> Result<Vec<Turn>, Failure> {
        let defined = &self.macros[index];
        match &self.states[index] {
            State::Done(turns) => return Ok(turns.clone()),
            State::Failed => return Err(Failure::Elsewhere),
            State::Open => {
                return Err(Failure::Mistake(format!(
                    "`{}` is defined in terms of itself",
                    defined.name
                )));
            }
            State::Waiting if depth > MAX_DEPTH => {
                return Err(Failure::Mistake(format!(
                    "macros nest too deeply: the most is {MAX_DEPTH}"
                )));
            }
            State::Waiting => self.states[index] = State::Open,
        }
        let turns = self.read(&defined.body, depth).and_then(|turns| power(turns, defined.times));
        self.states[index] = turns.clone().map_or(State::Failed, State::Done);
        turns.map_err(|failure| {
            self.failures.push((index, failure));
            Failure::Elsewhere
        })
    }

    /// Moves and macros, each with any inverting marks and counts after it.
    fn read(&mut self, body: &str, depth: usize) -> Result<Vec<Turn>, Failure> {
        let mut all = Vec::new();
        let mut rest = body.trim_start();
        if rest.is_empty() {
            return Err(Failure::Mistake("a macro needs at least one move".into()));
        }
        while !rest.is_empty() {
            let (len, mut turns) = self.operand(rest, depth)?;
            rest = &rest[len..];
            while let Some((len, times)) = self.suffix(rest) {
                turns = power(turns, times)?;
                rest = &rest[len..];
            }
            all.extend(turns);
            if all.len() > MAX_TURNS {
                return Err(too_long());
            }
            rest = rest.trim_start();
        }
        Ok(all)
    }

    fn operand(&mut self, text: &str, depth: usize) -> Result<(usize, Vec<Turn>), Failure> {
        let token = self.table.read(self.puzzle, self.moves, text);
        if let Some((len, &index)) = self.names.longest(text)
            && token.as_ref().is_none_or(|token| token.len <= len)
        {
            return Ok((len, self.resolve(index, depth + 1)?));
        }
        token.and_then(|token| Some((token.len, vec![token.turn()?]))).ok_or_else(|| {
            let word = text.split_whitespace().next().unwrap_or(text);
            Failure::Missing(format!(
                "`{word}` is not a move or macro of this table on {}",
                a_puzzle(self.puzzle)
            ))
        })
    }

    fn suffix(&self, text: &str) -> Option<(usize, i32)> {
        let digits = digits_len(text);
        if digits > 0 {
            return Some((digits, text[..digits].parse().unwrap_or(i32::MAX)));
        }
        let mark = self.table.syntax.invert.iter().find(|mark| text.starts_with(mark.as_str()))?;
        Some((mark.len(), -1))
    }
}
