//! Layer lists such as `1, n'` and `(n-i)/2+1..(n+i)/2`.

use std::ops::RangeInclusive;

use crate::text::digits_len;

/// The longest list, in bytes. It also bounds the depth of an expression.
const MAX_LEN: usize = 100;
const VARIABLES: [char; 3] = ['i', 'j', 'n'];

/// The values of `i`, `j` and `n`.
pub(super) type Values = [i32; 3];

#[derive(Clone)]
enum Number {
    Literal(i32),
    Variable(usize),
    Binary(Box<Number>, char, Box<Number>),
}

#[derive(Clone)]
pub(super) struct Span(Number, Number);

/// Spans of layers, each with its clockwise steps.
#[derive(Clone)]
pub(super) struct Layers(Vec<(Span, i32)>);

impl Number {
    fn value(&self, values: Values) -> i32 {
        match self {
            Number::Literal(value) => *value,
            Number::Variable(index) => values[*index],
            Number::Binary(left, operator, right) => {
                let (left, right) = (left.value(values), right.value(values));
                match operator {
                    '+' => left + right,
                    '-' => left - right,
                    _ => left.checked_div_euclid(right).unwrap_or(0),
                }
            }
        }
    }
}

impl Span {
    /// `known` holds the variables that may be used.
    pub fn parse(text: &str, known: &str) -> Result<Span, String> {
        Parser::run(text, known, Parser::span, "a range of numbers, such as `2..n-1`")
    }

    pub fn values(&self, values: Values) -> RangeInclusive<i32> {
        self.0.value(values)..=self.1.value(values)
    }
}

impl Layers {
    pub fn parse(text: &str, known: &str) -> Result<Layers, String> {
        Parser::run(text, known, Parser::layers, "a list of layers, such as `1`, `1..2` or `1, n'`")
    }

    /// The steps of each layer, or `None` if the puzzle lacks one that is listed.
    pub fn steps(&self, values: Values) -> Result<Option<Vec<i32>>, String> {
        let count = values[2];
        let mut all = vec![0; count as usize];
        for (span, steps) in &self.0 {
            let layers = span.values(values);
            if layers.is_empty() || *layers.start() < 1 || *layers.end() > count {
                return Ok(None);
            }
            for layer in layers {
                if std::mem::replace(&mut all[layer as usize - 1], *steps) != 0 {
                    return Err(format!("layer {layer} is listed twice"));
                }
            }
        }
        Ok(Some(all))
    }
}

struct Parser<'a> {
    rest: &'a str,
    known: &'a str,
}

impl<'a> Parser<'a> {
    fn run<T>(
        text: &'a str,
        known: &'a str,
        rule: fn(&mut Self) -> Option<T>,
        expected: &str,
    ) -> Result<T, String> {
        if text.len() > MAX_LEN {
            return Err(format!("this is too long: the most is {MAX_LEN} characters"));
        }
        let mut parser = Parser { rest: text, known };
        rule(&mut parser).filter(|_| parser.rest.trim().is_empty()).ok_or_else(|| {
            match parser.rest.trim_start().chars().next() {
                Some(name @ ('i' | 'j')) if !known.contains(name) => {
                    format!("`{name}` has no range here")
                }
                _ => format!("`{text}` is not {expected}"),
            }
        })
    }

    fn eat(&mut self, expected: &str) -> bool {
        self.rest.trim_start().strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn layers(&mut self) -> Option<Layers> {
        let mut layers = Vec::new();
        loop {
            let span = self.span()?;
            let steps =
                if self.eat("*") { self.literal().filter(|&steps| steps != 0)? } else { 1 };
            layers.push((span, if self.eat("'") { -steps } else { steps }));
            if !self.eat(",") {
                return Some(Layers(layers));
            }
        }
    }

    fn span(&mut self) -> Option<Span> {
        let from = self.sum()?;
        let to = if self.eat("..") { self.sum()? } else { from.clone() };
        Some(Span(from, to))
    }

    fn sum(&mut self) -> Option<Number> {
        self.chain(&['+', '-'], |parser| parser.chain(&['/'], Parser::atom))
    }

    fn chain(
        &mut self,
        operators: &[char],
        operand: fn(&mut Self) -> Option<Number>,
    ) -> Option<Number> {
        let mut left = operand(self)?;
        while let Some(&operator) = operators.iter().find(|c| self.eat(c.encode_utf8(&mut [0; 4])))
        {
            left = Number::Binary(left.into(), operator, operand(self)?.into());
        }
        Some(left)
    }

    fn atom(&mut self) -> Option<Number> {
        if self.eat("(") {
            return self.sum().filter(|_| self.eat(")"));
        }
        let mut is_next =
            |name: &char| self.known.contains(*name) && self.eat(name.encode_utf8(&mut [0; 4]));
        match VARIABLES.iter().position(&mut is_next) {
            Some(index) => Some(Number::Variable(index)),
            None => self.literal().map(Number::Literal),
        }
    }

    fn literal(&mut self) -> Option<i32> {
        let text = self.rest.trim_start();
        let (digits, rest) = text.split_at(digits_len(text));
        let value: u16 = digits.parse().ok()?;
        self.rest = rest;
        Some(value.into())
    }
}
