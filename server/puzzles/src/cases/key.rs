//! A number for each class of last layers that differ only by turns of the top before and after.

use alg_grammar::Stage;

/// A facelet of the last layer. A turn of the top changes only its sector.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub sector: u8,
    /// The first three of a sector are its corner's.
    pub index: u8,
    pub is_on_top: bool,
}

/// The home of the sticker on each seat.
pub struct Ring {
    pub seats: Vec<Seat>,
    pub sectors: u8,
}

/// Four corners clockwise from UBL, then four edges clockwise from UB.
pub type Pieces = [u8; 8];

pub const IN_PLACE: Pieces = [0, 1, 2, 3, 0, 1, 2, 3];

impl Ring {
    /// A 3x3's last layer, from the piece in each place and its twist there.
    pub fn of_pieces(homes: Pieces, twists: Pieces) -> Ring {
        let piece = |place: usize, first: u8, len: u8| {
            (0..len).map(move |index| {
                let index = (index + twists[place]) % len;
                Seat { sector: homes[place], index: first + index, is_on_top: index == 0 }
            })
        };
        let seats = (0..4).flat_map(|sector| piece(sector, 0, 3).chain(piece(sector + 4, 3, 2)));
        Ring { seats: seats.collect(), sectors: 4 }
    }

    /// The sectors in order, from each of them in turn.
    fn readings(&self) -> impl Iterator<Item = impl Iterator<Item = &[Seat]> + Clone> {
        let count = usize::from(self.sectors);
        let sectors = self.seats.chunks(self.seats.len() / count).cycle();
        (0..count).map(move |first| sectors.clone().skip(first).take(count))
    }

    /// Takes in only what the stage solves, and is 0 if that is solved.
    pub fn key(&self, stage: Stage) -> u64 {
        let seen = if solves_only_corners(stage) { 3 } else { usize::MAX };
        let keys = self.readings().map(|sectors| {
            let offset = sectors.clone().next().map_or(0, |first| self.sectors - first[0].sector);
            let mut key = 0_u64;
            for (sector, seats) in (0..).zip(sectors) {
                for (index, seat) in (0..).zip(seats.iter().take(seen)) {
                    let at = u16::from_be_bytes([sector, index]);
                    let home = [(seat.sector + offset) % self.sectors, seat.index];
                    key = key.wrapping_add(match stage {
                        Stage::Oll if seat.is_on_top == is_top_seat(index) => 0,
                        Stage::Oll => scatter(at, u16::MAX),
                        _ => scatter(at, u16::from_be_bytes(home)),
                    });
                }
            }
            key
        });
        keys.min().unwrap_or(0)
    }

    /// The twists of the corners as digits in base 3, read from where they are least.
    pub fn corner_twists(&self) -> u8 {
        let twists = |twists: u8, seats: &[Seat]| twists * 3 + seats[0].index % 3;
        self.readings().map(|sectors| sectors.fold(0, twists)).min().unwrap_or(0)
    }
}

fn is_top_seat(index: u8) -> bool {
    index == 0 || index > 2 && index % 2 == 1
}

pub fn solves_only_corners(stage: Stage) -> bool {
    matches!(stage, Stage::Coll | Stage::Cmll | Stage::Cll)
}

/// One sticker's share of a key, which is 0 if it is home. The mixing is SplitMix64's.
pub fn scatter(at: u16, home: u16) -> u64 {
    if at == home {
        return 0;
    }
    let mut bits = (u64::from(at) << 16 | u64::from(home)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
