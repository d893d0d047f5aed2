//! Counts groups of neighbouring turns that are made as one move, such as `R L` in `atm`.
//!
//! A turn joins the group before it unless they *clash*: they are on different axes, or share a
//! layer. This greedy rule gives the fewest groups, so a sequence and its inverse count the same.
//! Where a group ends can depend on turns far earlier, as in `(R L)99`. So that sequences can be
//! joined without expanding them, each keeps a summary of both of its ends.

use std::hint::select_unpredictable;
use std::num::NonZeroU32;

/// What a turn or a group occupies: an axis (or a Clock's pin setting) and a set of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(NonZeroU32);

const LAYER_BITS: u32 = 24;
const LAYERS: u32 = (1 << LAYER_BITS) - 1;

impl Key {
    /// Clashes with everything, as a rotation does.
    pub const BARRIER: Key = Key(NonZeroU32::MAX);

    pub fn new(axis: u8, layers: u32) -> Key {
        Key(NonZeroU32::new((u32::from(axis) + 1) << LAYER_BITS | layers).unwrap_or(Key::BARRIER.0))
    }

    /// With the layers of a cube of `size` in the opposite order, if it is on `axis`.
    pub fn reversed_on(self, axis: u8, size: u8) -> Key {
        if self.0.get() >> LAYER_BITS != u32::from(axis) + 1 {
            return self;
        }
        Key::new(axis, (self.0.get() & LAYERS).reverse_bits() >> (32 - size))
    }

    #[inline]
    fn clashes(self, other: Key) -> bool {
        let (a, b) = (self.0.get(), other.0.get());
        (a ^ b) & !LAYERS | a & b & LAYERS != 0
    }

    #[inline]
    fn with(self, other: Key) -> Key {
        Key(self.0 | other.0)
    }
}

#[derive(Clone, Debug)]
pub enum Groups {
    Short(Ends),
    /// The prefix of the sequence, and of its reverse. Only long runs on one axis need this.
    Long(Box<[Prefix; 2]>),
}

const MAX_END_KEYS: usize = 8;

/// The turns before the first break and after the last, and the number of groups between them.
/// A *break* is where two neighbours clash, so that a group ends there whatever came before.
#[derive(Clone, Copy, Debug)]
pub struct Ends {
    keys: [Key; MAX_END_KEYS],
    length: u8,
    /// How many of the keys come before the first break, if there is one.
    head: Option<u8>,
    between: u64,
}

/// The leading turns of a sequence, up to the first that must start a second group.
#[derive(Clone, Debug, Default)]
pub struct Prefix(Vec<Start>);

/// A leading turn. If it is the first to clash with the group left open before the sequence,
/// the sequence adds `groups` groups and ends with `left_open`.
#[derive(Clone, Copy, Debug)]
struct Start {
    key: Key,
    groups: u64,
    left_open: Key,
}

impl Groups {
    pub const NONE: Groups = Groups::Short(Ends {
        keys: [Key::BARRIER; MAX_END_KEYS],
        length: 0,
        head: None,
        between: 0,
    });

    pub fn count(&self) -> u64 {
        match self {
            Groups::Short(ends) => {
                let (head, tail) = ends.split();
                ends.between.saturating_add(count(head) + count(tail))
            }
            Groups::Long(prefixes) => prefixes[0].after(Key::BARRIER).0,
        }
    }

    #[inline]
    pub fn push(&mut self, key: Key) {
        match self {
            Groups::Short(ends) if ends.length < MAX_END_KEYS as u8 => ends.push(key),
            _ => self.append(&[Prefix::of(key, 1), Prefix::of(key, 1)]),
        }
    }

    /// Adds twists, with [`Key::BARRIER`] for each rotation.
    #[inline]
    pub fn extend(&mut self, mut keys: impl Iterator<Item = Key>) {
        while let Some(key) = match self {
            Groups::Short(ends) => ends.extend_tail(&mut keys),
            Groups::Long(_) => keys.next(),
        } {
            if key == Key::BARRIER { self.close(0) } else { self.push(key) }
        }
    }

    /// Ends the open group, and counts `groups` more that nothing can join.
    #[inline]
    pub fn close(&mut self, groups: u64) {
        match self {
            Groups::Short(ends) => ends.close(groups),
            Groups::Long(_) => self.append(&[0, 1].map(|_| Prefix::of(Key::BARRIER, groups))),
        }
    }

    pub fn then(&mut self, next: &Groups) {
        match next {
            Groups::Short(ends) => ends.replay(self),
            Groups::Long(prefixes) => self.append(prefixes),
        }
    }

    #[cold]
    fn append(&mut self, [forwards, backwards]: &[Prefix; 2]) {
        if let Groups::Short(ends) = *self {
            *self = Groups::Long(Box::default());
            ends.replay(self);
        }
        if let Groups::Long(prefixes) = self {
            prefixes[0].then(forwards);
            let earlier = std::mem::replace(&mut prefixes[1], backwards.clone());
            prefixes[1].then(&earlier);
        }
    }

    pub fn reverse(&mut self) {
        match self {
            Groups::Short(ends) => {
                ends.keys[..usize::from(ends.length)].reverse();
                ends.head = ends.head.map(|head| ends.length - head);
            }
            Groups::Long(prefixes) => prefixes.reverse(),
        }
    }

    pub fn map_keys(&mut self, image: impl Fn(Key) -> Key) {
        match self {
            Groups::Short(ends) => ends.keys = ends.keys.map(image),
            Groups::Long(prefixes) => {
                for start in prefixes.iter_mut().flat_map(|prefix| &mut prefix.0) {
                    (start.key, start.left_open) = (image(start.key), image(start.left_open));
                }
            }
        }
    }
}

#[inline]
fn count(keys: &[Key]) -> u64 {
    read(keys).0
}

/// How many groups the keys make, and the last of them.
#[inline]
fn read(keys: &[Key]) -> (u64, Key) {
    let step = |(groups, open): (u64, Key), &key: &Key| match open.clashes(key) {
        true => (groups + 1, key),
        false => (groups, open.with(key)),
    };
    keys.iter().fold((0, Key::BARRIER), step)
}

impl Ends {
    #[inline]
    fn split(&self) -> (&[Key], &[Key]) {
        self.keys[..usize::from(self.length)].split_at(usize::from(self.head.unwrap_or(0)))
    }

    #[inline]
    fn push(&mut self, key: Key) {
        match self.split().1.last() {
            Some(last) if last.clashes(key) => self.close(0),
            // Another wheel turn at the same pins.
            Some(&last) if last == key => return,
            _ => {}
        }
        self.keys[usize::from(self.length)] = key;
        self.length += 1;
    }

    /// A branchless [`Ends::push`] of many keys. It stops at, and returns, the first key that needs
    /// the general code: a rotation, one that does not fit, or any before the first break.
    #[inline]
    fn extend_tail(&mut self, keys: &mut impl Iterator<Item = Key>) -> Option<Key> {
        let Some(head) = self.head else { return keys.next() };
        let tail = self.split().1;
        let (mut groups, mut open) = read(tail);
        let mut last = tail.last().copied().unwrap_or(Key::BARRIER);
        let (mut length, mut settled) = (self.length, 0);
        let refused = keys.find(|&key| {
            if key == Key::BARRIER || length >= MAX_END_KEYS as u8 {
                return true;
            }
            let (breaks, starts) = (last.clashes(key), open.clashes(key));
            settled = select_unpredictable(breaks, groups, settled);
            length = select_unpredictable(breaks, head, length);
            open = select_unpredictable(starts, key, open.with(key));
            groups += u64::from(starts);
            self.keys[usize::from(length) % MAX_END_KEYS] = key;
            (length, last) = (length + 1, key);
            false
        });
        (self.length, self.between) = (length, self.between.saturating_add(settled));
        refused
    }

    #[inline]
    fn close(&mut self, groups: u64) {
        let head = *self.head.get_or_insert(self.length);
        self.between = self.between.saturating_add(count(self.split().1)).saturating_add(groups);
        self.length = head;
    }

    fn replay(&self, groups: &mut Groups) {
        let (head, tail) = self.split();
        head.iter().for_each(|&key| groups.push(key));
        if self.head.is_some() {
            groups.close(self.between);
        }
        tail.iter().for_each(|&key| groups.push(key));
    }
}

impl Prefix {
    fn of(key: Key, groups: u64) -> Prefix {
        Prefix(vec![Start { key, groups, left_open: key }])
    }

    /// How many groups start if `open` is open beforehand, and what is open afterwards.
    fn after(&self, mut open: Key) -> (u64, Key) {
        for start in &self.0 {
            if open.clashes(start.key) {
                return (start.groups, start.left_open);
            }
            open = open.with(start.key);
        }
        (0, open)
    }

    fn then(&mut self, next: &Prefix) {
        for start in &mut self.0 {
            let (groups, left_open) = next.after(start.left_open);
            (start.groups, start.left_open) = (start.groups.saturating_add(groups), left_open);
        }
        self.0.extend(&next.0);
        self.0.dedup_by(|later, earlier| later.key == earlier.key && !later.key.clashes(later.key));
        let mut open: Option<Key> = None;
        let first_clash = self.0.iter().position(|start| {
            let clashes = open.is_some_and(|open| open.clashes(start.key));
            open = Some(open.map_or(start.key, |open| open.with(start.key)));
            clashes
        });
        self.0.truncate(first_clash.map_or(usize::MAX, |index| index + 1));
    }
}
