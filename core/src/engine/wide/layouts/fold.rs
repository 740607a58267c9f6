//! Symmetries that shorten a chute's list of layouts, so that one layout stands for several in the [sum](super::sum).

use super::arena::{Arena, List};
use super::chute::Chute;
use super::deal::{LINES, line};
use crate::engine::unroll::thrice;
use crate::{Board, Candidates, Digit};

const PAIRS_OF_LINES: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// The largest set of digits that are candidates of just the same cells. Renaming them changes no count.
pub fn alike_digits(board: &Board) -> Candidates {
    let like = |digit: Digit| {
        // A cell parts the digits into those that it has and those that it lacks.
        let side = |cell: &Candidates| if cell.contains(digit) { *cell } else { !*cell };
        board.cells().iter().map(side).fold(Candidates::ALL, |like, side| like & side)
    };
    Digit::ALL.into_iter().map(like).max_by_key(|digits| digits.len()).unwrap_or_default()
}

impl Chute<'_> {
    /// Which [`PAIRS_OF_LINES`] have just the same candidates. Swapping such twins changes no count.
    fn twins(&self) -> [bool; 3] {
        let words = self.views.iter().flat_map(|view| view.0);
        PAIRS_OF_LINES.map(|(a, b)| words.clone().all(|word| line(word, a) == line(word, b)))
    }

    /// In how many orders its twin lines can be put.
    pub fn line_orders(&self) -> usize {
        match self.twins().into_iter().filter(|&is_twin| is_twin).count() {
            0 => 1,
            1 => 2,
            _ => 6,
        }
    }

    /// Keeps one order of its twin lines, and returns how many layouts each then stands for.
    pub fn fold_lines(&mut self) -> usize {
        let twins = self.twins();
        if twins != [false; 3] {
            self.retain(|[deal, ..]| {
                PAIRS_OF_LINES.iter().zip(twins).all(|(&(a, b), is_twin)| !is_twin || line(deal, a) < line(deal, b))
            });
        }
        self.line_orders()
    }

    /// Keeps one naming of the `alike` digits, and lists how many layouts each then stands for.
    pub fn fold_digits<'a>(&mut self, alike: Candidates, arena: &mut Arena<'a>) -> Option<List<'a>> {
        let mut weights = arena.list(self.len())?;
        let mut kept = 0;
        self.retain(|deals| {
            // A digit's path is its lines in the first two boxes. The kept naming has the paths in order, and it
            // stands for the orders of the digits, less those that only swap digits with the same path.
            let line_of = |deal: u32, digit: Digit| (deal >> digit.index() & LINES).trailing_zeros();
            let mut last = 0;
            let mut run = 0;
            let mut weight = 1;
            for (count, digit) in (1..).zip(alike) {
                let path = 32 * line_of(deals[0], digit) + line_of(deals[1], digit);
                if path < last {
                    return false;
                }
                run = if path == last { run + 1 } else { 1 };
                weight = weight * count / run;
                last = path;
            }
            weights[kept] = weight;
            kept += 1;
            true
        });
        weights.truncate(kept);
        Some(weights)
    }

    fn retain(&mut self, mut keep: impl FnMut([u32; 3]) -> bool) {
        let mut kept = 0;
        for index in 0..self.len() {
            let layout = thrice!(bx => self.deals[bx][index]);
            thrice!(bx => self.deals[bx][kept] = layout[bx]);
            kept += usize::from(keep(layout));
        }
        thrice!(bx => self.deals[bx].truncate(kept));
    }

    /// Reorders the layouts so that each of so many groups is together.
    pub fn group(&mut self, groups: usize, group_of: List, scratch: &mut Arena) -> Option<()> {
        let mut places = group_of;
        let mut starts = scratch.list(groups)?;
        starts.fill(0);
        for &index in &*places {
            starts[index as usize] += 1;
        }
        let mut end = 0;
        for start in &mut *starts {
            end += *start;
            *start = end;
        }
        for place in &mut *places {
            starts[*place as usize] -= 1;
            *place = starts[*place as usize];
        }
        let mut copy = scratch.list(self.len())?;
        for deals in &mut self.deals {
            copy.copy_from_slice(deals);
            for (&place, &deal) in places.iter().zip(&*copy) {
                deals[place as usize] = deal;
            }
        }
        Some(())
    }
}
