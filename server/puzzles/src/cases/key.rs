//! Keys that identify a last layer up to turns of the top before and after (AUF).
//!
//! The last layer is divided into *sectors*, one for each side face. A sector has one corner and
//! one edge of each kind, and a turn of the top moves every piece to the next sector.

use alg_grammar::Stage;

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

    fn sector(&self, sector: u8) -> &[RingPosition] {
        let len = self.tops.len() / usize::from(self.sectors);
        &self.tops[usize::from(sector) * len..][..len]
    }

    /// Wraps a sector number that is less than twice the number of sectors.
    fn wrap(&self, sector: u8) -> u8 {
        sector.min(sector.wrapping_sub(self.sectors))
    }

    /// A hash of the pieces that the stage solves, which is 0 if they are solved.
    ///
    /// Taking the least hash over all starting sectors ignores the turn before the alg. Counting
    /// homes from the first corner's ignores the turn after it.
    pub fn key(&self, stage: Stage) -> u64 {
        let pieces = if solves_only_corners(stage) { 1 } else { self.sector(0).len() };
        let hash_from = |start: u8| {
            let offset = self.sectors - self.sector(start)[0].sector;
            let mut hash = 0_u64;
            for step in 0..self.sectors {
                let tops = &self.sector(self.wrap(start + step))[..pieces];
                for (piece, top) in (0..).zip(tops) {
                    let solved_index = if piece == 0 { 0 } else { 2 * piece + 1 };
                    let difference = match stage {
                        Stage::Oll if piece == 0 => [0, top.index],
                        Stage::Oll => [0, u8::from(!top.is_on_top())],
                        _ => [self.wrap(top.sector + offset) ^ step, top.index ^ solved_index],
                    };
                    hash = mix(hash ^ u64::from(u16::from_be_bytes(difference)));
                }
            }
            hash
        };
        (0..self.sectors).map(hash_from).min().unwrap_or(0)
    }

    /// The twists of the corners as digits in base 3, from the start that gives the least number.
    pub fn corner_twists(&self) -> u8 {
        let twists_from = |start: u8| {
            let corners = (0..self.sectors).map(|step| self.sector(self.wrap(start + step))[0]);
            corners.fold(0, |twists, corner| twists * 3 + corner.index % 3)
        };
        (0..self.sectors).map(twists_from).min().unwrap_or(0)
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
