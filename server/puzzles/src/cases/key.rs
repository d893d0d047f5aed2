//! Keys that identify a last layer up to turns of the top before and after (AUF).
//!
//! The last layer is divided into *sectors*, one for each side face. A sector has one corner and
//! one edge of each kind, and a turn of the top moves every piece to the next sector.

use alg_grammar::Stage;

/// A Megaminx has five sectors, and a cube four.
const MAX_SECTORS: usize = 5;

/// The position of a facelet in the last layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct RingPosition {
    pub sector: u8,
    /// 0 to 2 for the corner, clockwise from its top facelet; then two for each edge, top first.
    pub index: u8,
}

impl RingPosition {
    fn is_on_top(self) -> bool {
        self.index == 0 || self.index > 2 && self.index % 2 == 1
    }
}

/// The corners and edges of a last layer.
pub struct Ring {
    /// For each piece, sector by sector: the home of the sticker that it shows on top.
    pub tops: Vec<RingPosition>,
    pub sectors: u8,
}

/// A value for each piece of a 3x3's last layer: four corners clockwise from UBL, then four edges
/// clockwise from UB.
pub type Pieces = [u8; 8];

pub const IN_PLACE: Pieces = [0, 1, 2, 3, 0, 1, 2, 3];

impl Ring {
    /// A 3x3's last layer, from the piece in each place and its twist there.
    pub fn of_pieces(homes: Pieces, twists: Pieces) -> Ring {
        let top = |place: usize, first_index: u8| RingPosition {
            sector: homes[place],
            index: first_index + twists[place],
        };
        let tops = (0..4).flat_map(|sector| [top(sector, 0), top(sector + 4, 3)]);
        Ring { tops: tops.collect(), sectors: 4 }
    }

    /// A hash of the pieces that the stage solves, which is 0 if they are solved.
    ///
    /// Each sector is described relative to its own corner, which ignores the turn after the alg.
    /// Taking the least hash over all starting sectors ignores the turn before it.
    pub fn key(&self, stage: Stage) -> u64 {
        let len = self.tops.len() / usize::from(self.sectors);
        let seen = if solves_only_corners(stage) { 1 } else { len };
        let mut previous = self.tops[self.tops.len() - len];
        let mut hashes = [0; MAX_SECTORS];
        for (hash, tops) in hashes.iter_mut().zip(self.tops.chunks_exact(len)) {
            let corner = tops[0];
            let gap = if stage == Stage::Oll { 0 } else { self.distance(previous, corner) ^ 1 };
            *hash = mix(u16::from_be_bytes([gap, corner.index]).into());
            for (solved_index, &edge) in (3..).step_by(2).zip(&tops[1..seen]) {
                let difference = match stage {
                    Stage::Oll => [0, u8::from(!edge.is_on_top())],
                    _ => [self.distance(corner, edge), edge.index ^ solved_index],
                };
                *hash = mix(*hash ^ u64::from(u16::from_be_bytes(difference)));
            }
            previous = corner;
        }
        self.least_rotation(hashes, |key, hash| mix(key).wrapping_add(hash))
    }

    /// The twists of the corners as digits in base 3, from the start that gives the least number.
    pub fn corner_twists(&self) -> u8 {
        let corners = self.tops.iter().step_by(self.tops.len() / usize::from(self.sectors));
        let mut twists = [0; MAX_SECTORS];
        twists.iter_mut().zip(corners).for_each(|(twist, top)| *twist = u64::from(top.index % 3));
        self.least_rotation(twists, |digits, twist| digits * 3 + twist) as u8
    }

    /// How many sectors clockwise `to` is from `from`.
    fn distance(&self, from: RingPosition, to: RingPosition) -> u8 {
        (self.sectors + to.sector - from.sector) % self.sectors
    }

    /// Folds a value for each sector, starting at each sector in turn, and takes the least result.
    fn least_rotation(&self, values: [u64; MAX_SECTORS], step: impl Fn(u64, u64) -> u64) -> u64 {
        let values = &values[..usize::from(self.sectors)];
        let from = |start| values[start..].iter().chain(&values[..start]).copied().fold(0, &step);
        (0..values.len()).map(from).min().unwrap_or(0)
    }
}

/// Whether the stage solves the corners of the last layer and ignores its edges.
pub fn solves_only_corners(stage: Stage) -> bool {
    matches!(stage, Stage::Coll | Stage::Cmll | Stage::Cll)
}

/// A hash of one sticker on one facelet, which is 0 if it is home. Keys add these up.
pub fn sticker_hash(facelet: u16, sticker: u16) -> u64 {
    if facelet == sticker {
        0
    } else {
        mix(mix(mix(u64::from(facelet) << 16 | u64::from(sticker))))
    }
}

/// A bijection that spreads each bit over the word, and maps 0 to 0.
fn mix(bits: u64) -> u64 {
    let product = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}
