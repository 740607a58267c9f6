//! The inference that only a stuck search pays for: every naked and hidden subset, and every plain fish.
//!
//! A solution pairs the nine cells of a unit with the nine digits, and the nine rows with the columns in which they
//! hold any one digit. If six cells of a row have only the digits 1 to 5, there is no such pairing. Rounds cannot see
//! that, and guesses would prove it again for every order of the five digits.

use core::array::from_fn;

use crate::{Board, Candidates};

/// How many pairings are worked out side by side. The steps have no branch on one lane, so the compiler puts them in
/// whatever vectors every processor of the target has. Firmware has no room for more than one.
pub const SIDE_BY_SIDE: usize = if cfg!(target_os = "none") { 1 } else { 16 };

/// A set of partners, as bits, in each lane.
type Sets<const LANES: usize> = [u16; LANES];

/// Strikes the candidates that are in no pairing, and returns whether there were any.
#[inline(always)]
pub fn pair_off<const LANES: usize>(board: &mut Board) -> bool {
    let cells = board.cells_mut();
    let mut struck = 0;
    let mut choices = [[0; LANES]; 9];
    for first in (0..9).step_by(LANES) {
        // Each lane has a unit of one kind, or a digit. Those past the ninth repeat it.
        let indices: [usize; LANES] = from_fn(|lane| (first + lane).min(8));
        for kind in 0..3 {
            for (place, digits) in choices.iter_mut().enumerate() {
                *digits = from_fn(|lane| cells[cell_of(kind, indices[lane], place)].bits());
            }
            struck |= keep_pairable(&mut choices);
            for (place, digits) in choices.iter().enumerate() {
                for (&index, &digits) in indices.iter().zip(digits).take(9) {
                    cells[cell_of(kind, index, place)] = Candidates::from_bits_truncate(digits);
                }
            }
        }

        let digits: Sets<LANES> = from_fn(|lane| 1 << indices[lane]);
        for (columns, row) in choices.iter_mut().zip(cells.as_chunks::<9>().0) {
            *columns = [0; LANES];
            for cell in row.iter().rev() {
                *columns = from_fn(|lane| columns[lane] << 1 | u16::from(cell.bits() & digits[lane] != 0));
            }
        }
        let lost = keep_pairable(&mut choices);
        struck |= lost;
        if lost != 0 {
            for (columns, row) in choices.iter().zip(cells.as_chunks_mut::<9>().0) {
                for (column, cell) in row.iter_mut().enumerate() {
                    let gone = any::<LANES>(from_fn(|lane| unless(columns[lane] & 1 << column, digits[lane])));
                    *cell = Candidates::from_bits_truncate(cell.bits() & !gone);
                }
            }
        }
    }
    struck != 0
}

/// The index of the cell at a place in a row, a column or a box.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn cell_of(kind: usize, unit: usize, place: usize) -> usize {
    // A Cortex-M0 would link a routine to divide.
    let third = |number: usize| (number * 11) >> 5;
    let index = match kind {
        0 => 9 * unit + place,
        1 => unit + 9 * place,
        _ => 3 * unit + 18 * third(unit) + place + 6 * third(place),
    };
    index.min(80)
}

/// `bits` if `test` is empty, and otherwise none.
#[inline(always)]
fn unless(test: u16, bits: u16) -> u16 {
    if test == 0 { bits } else { 0 }
}

/// `bits` if `test` has any, and otherwise none.
#[inline(always)]
fn when(test: u16, bits: u16) -> u16 {
    bits ^ unless(test, bits)
}

#[inline(always)]
fn lowest(bits: u16) -> u16 {
    bits & bits.wrapping_neg()
}

#[inline(always)]
fn any<const LANES: usize>(sets: Sets<LANES>) -> u16 {
    sets.iter().fold(0, |all, set| all | set)
}

/// Keeps those of nine things' choices that some pairing makes, and returns all that it struck. If there is no
/// pairing, it leaves one of them with no choice.
#[inline(never)]
fn keep_pairable<const LANES: usize>(choices: &mut [Sets<LANES>; 9]) -> u16 {
    let held = pair_up(choices);
    // A thing may take another's partner only if a chain of such moves leads back to its own.
    let mut reach = *choices;
    for via in 0..9 {
        let onward = reach[via];
        for reach in &mut reach {
            *reach = from_fn(|lane| reach[lane] | when(reach[lane] & held[via][lane], onward[lane]));
        }
    }
    let mut struck = [0; LANES];
    for (choices, own) in choices.iter_mut().zip(&held) {
        let mut usable = [0; LANES];
        for (reach, held) in reach.iter().zip(&held) {
            usable = from_fn(|lane| usable[lane] | when(reach[lane] & own[lane], held[lane]));
        }
        struck = from_fn(|lane| struck[lane] | choices[lane] & !usable[lane]);
        *choices = from_fn(|lane| choices[lane] & usable[lane]);
    }
    any(struck)
}

/// Finds a partner for each thing in turn, moving earlier ones aside as need be. One that can have none holds none.
#[inline(always)]
fn pair_up<const LANES: usize>(choices: &[Sets<LANES>; 9]) -> [Sets<LANES>; 9] {
    let mut held = [[0; LANES]; 9];
    let mut free = [u16::MAX; LANES];
    for (new, wanted) in choices.iter().enumerate() {
        // Where each earlier thing could move to, and the partners that are free or could be freed by such moves.
        let mut moves = [[0; LANES]; 9];
        let mut open = free;
        let mut before = [0; LANES];
        while any::<LANES>(from_fn(|lane| unless(wanted[lane] & open[lane], open[lane] ^ before[lane]))) != 0 {
            before = open;
            for ((moves, choices), held) in moves.iter_mut().zip(choices).zip(&held).take(new) {
                *moves = from_fn(|lane| moves[lane] | unless(moves[lane], lowest(choices[lane] & open[lane])));
                open = from_fn(|lane| open[lane] | when(moves[lane], held[lane]));
            }
        }
        let mut taken: Sets<LANES> = from_fn(|lane| {
            let at_once = wanted[lane] & free[lane];
            lowest(at_once | unless(at_once, wanted[lane] & open[lane]))
        });
        held[new] = taken;
        // Whoever held the partner that was just taken makes its move, and so on until one takes a free partner.
        // A mover is marked by a move of zero, so that it is not taken for the one that it ousts.
        while any::<LANES>(from_fn(|lane| taken[lane] & !free[lane])) != 0 {
            for (moves, held) in moves.iter_mut().zip(&mut held).take(new) {
                let step: Sets<LANES> =
                    from_fn(|lane| when(moves[lane], unless(held[lane] ^ taken[lane], held[lane] ^ moves[lane])));
                *moves = from_fn(|lane| unless(step[lane], moves[lane]));
                *held = from_fn(|lane| held[lane] ^ step[lane]);
                taken = from_fn(|lane| taken[lane] ^ step[lane]);
            }
        }
        free = from_fn(|lane| free[lane] & !taken[lane]);
    }
    held
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::{Cell, Digit};

    /// Whether each thing can have a different one of its choices. It tracks every set that the first few could take.
    fn can_pair(choices: [u16; 9]) -> bool {
        let mut can_take = [false; 512];
        can_take[0] = true;
        for taken in 0..511usize {
            let next = choices[taken.count_ones() as usize];
            for partner in (0..9).filter(|partner| taken >> partner & 1 == 0 && next >> partner & 1 == 1) {
                can_take[taken | 1 << partner] |= can_take[taken];
            }
        }
        can_take[511]
    }

    /// Whether a digit in a cell leaves a pairing in the cell's units, and for the digit's rows.
    fn is_pairable(mut board: Board, cell: Cell, digit: Digit) -> bool {
        board[cell] = digit.into();
        let mut units = cell.units().into_iter();
        let mut columns = [0; 9];
        for other in Cell::all().filter(|&other| board[other].contains(digit)) {
            columns[other.row()] |= 1 << other.column();
        }
        columns[cell.row()] = 1 << cell.column();
        units.all(|unit| can_pair(from_fn(|place| board[unit.cells()[place]].bits()))) && can_pair(columns)
    }

    #[test]
    fn it_strikes_just_what_no_pairing_has_at_both_widths() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let mut boards_struck = 0;
        for _ in 0..12 {
            // The marks include this solution's, so they never run out.
            let digit = |cell: usize| (cell / 9 * 3 + cell / 27 + cell) % 9;
            let marks = |cell| (random.next_u32() & (random.next_u32() | random.next_u32())) as u16 | 1 << digit(cell);
            let start = Board::new(from_fn(marks).map(Candidates::from_bits_truncate));

            let mut want = start;
            let candidates = || Cell::all().flat_map(|cell| Digit::ALL.map(|digit| (cell, digit)));
            let mut is_changing = true;
            while core::mem::take(&mut is_changing) {
                for (cell, digit) in candidates() {
                    if want[cell].contains(digit) && !is_pairable(want, cell, digit) {
                        want[cell] -= digit;
                        is_changing = true;
                    }
                }
            }
            boards_struck += usize::from(want != start);
            for pair_off in [pair_off::<1>, pair_off::<16>] {
                let mut board = start;
                while pair_off(&mut board) {}
                assert_eq!(board, want);
            }
        }
        assert!(boards_struck > 6);
    }
}
