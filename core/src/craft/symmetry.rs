use crate::Cell;
use crate::model::display_and_parse_by_name;

/// A pattern that the places of a puzzle's clues keep to. It displays as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Clues stand anywhere.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left mirrors the right.
    Mirror,
    /// The top mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the top right.
    Antidiagonal,
    /// All of the others at once.
    Dihedral,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: [Self; 8] = [
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::Antidiagonal,
        Self::Dihedral,
    ];

    /// The symmetry's name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
            Self::Dihedral => "dihedral",
        }
    }

    /// The cells that are clues together with `cell` or not at all, itself among them, in reading order.
    #[inline]
    pub fn orbit(self, cell: Cell) -> &'static [Cell] {
        let (cells, len) = &ORBITS[self as usize][cell.index()];
        &cells[..usize::from(*len)]
    }

    /// The most clues that it is practical to ask of a puzzle that is minimal under this symmetry. A few in every
    /// thousand have so many.
    pub const fn most_minimal_clues(self) -> usize {
        match self {
            Self::None => 28,
            Self::Rotate180 | Self::Mirror | Self::Flip | Self::Diagonal | Self::Antidiagonal => 32,
            Self::Rotate90 => 36,
            Self::Dihedral => 44,
        }
    }

    /// The first cell of each orbit.
    pub(super) fn orbit_starts(self) -> heapless::Vec<Cell, 81> {
        Cell::all().filter(|&cell| self.orbit(cell).first() == Some(&cell)).collect()
    }

    /// Whether some set of orbits has this many cells.
    pub(super) fn allows(self, clues: usize) -> bool {
        // Bit n says that some set of the orbits so far has n cells.
        let sums = self.orbit_starts().iter().fold(1u128, |sums, &cell| sums | sums << self.orbit(cell).len());
        clues <= 81 && sums >> clues & 1 != 0
    }

    /// The orbit of the cell in row `r` and column `c`, as the bits of a `CellSet`.
    const fn orbit_bits(self, r: usize, c: usize) -> u128 {
        const fn at(row: usize, column: usize) -> u128 {
            1 << (9 * row + column)
        }
        let turns = at(c, 8 - r) | at(8 - r, 8 - c) | at(8 - c, r);
        at(r, c)
            | match self {
                Self::None => 0,
                Self::Rotate180 => at(8 - r, 8 - c),
                Self::Rotate90 => turns,
                Self::Mirror => at(r, 8 - c),
                Self::Flip => at(8 - r, c),
                Self::Diagonal => at(c, r),
                Self::Antidiagonal => at(8 - c, 8 - r),
                Self::Dihedral => turns | at(r, 8 - c) | at(8 - r, c) | at(c, r) | at(8 - c, 8 - r),
            }
    }
}

display_and_parse_by_name!(Symmetry, "none, rotate180, rotate90, mirror, flip, diagonal, antidiagonal or dihedral");

/// By symmetry and cell: room for an orbit's cells, and how many it has.
static ORBITS: [[([Cell; 8], u8); 81]; 8] = {
    let mut orbits = [[([Cell::R1C1; 8], 0); 81]; 8];
    let mut i = 0;
    while i < 8 * 81 {
        let (cells, len) = &mut orbits[i / 81][i % 81];
        let mut left = Symmetry::ALL[i / 81].orbit_bits(i % 81 / 9, i % 9);
        while left != 0 {
            cells[*len as usize] = Cell::ALL[left.trailing_zeros() as usize];
            *len += 1;
            left &= left - 1;
        }
        i += 1;
    }
    orbits
};
