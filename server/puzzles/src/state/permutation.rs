//! Permutations, stored as the item that is in each place.

pub fn lcm(a: u64, b: u64) -> Option<u64> {
    let (mut divisor, mut rest) = (b, a % b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    a.checked_mul(b / divisor)
}

/// The place of each item.
pub fn inverse(items: &[u16]) -> Vec<u16> {
    let mut places = vec![0; items.len()];
    for (place, &item) in (0..).zip(items) {
        places[usize::from(item)] = place;
    }
    places
}

/// The fewest repetitions after which each place has its own colour again, if that fits a `u64`.
pub fn order(items: &[u16], colour: impl Fn(u16) -> u8) -> Option<u64> {
    let mut seen = vec![false; items.len()];
    let mut colours = Vec::new();
    let mut order = 1;
    for start in 0..items.len() as u16 {
        colours.clear();
        let mut place = start;
        while !std::mem::replace(&mut seen[usize::from(place)], true) {
            colours.push(colour(place));
            place = items[usize::from(place)];
        }
        let length = colours.len();
        let repeats = |&period: &usize| {
            length.is_multiple_of(period) && colours[period..] == colours[..length - period]
        };
        order = lcm(order, (1..=length).find(repeats).unwrap_or(1) as u64)?;
    }
    Some(order)
}
