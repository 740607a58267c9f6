//! What a broken device might do to its replies.

use ninefold_core::{Cell, Grid};
use ninefold_gpu_kernel::wire::{Encoded, Launch, PackedGrid, Reply};

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// `flip`: a bit of the last reply's count flips on the way.
    Flip,
    /// `lose`: nothing is copied, so the host sees an earlier launch's replies.
    Lose,
    /// `grid`: the last reply has two cells swapped before it is sealed.
    Grid,
    /// `none`: the last reply is a sealed "none".
    None,
    /// `count`: every count is one too many before it is sealed.
    Count,
}

impl Fault {
    /// The fault of the copy with this number.
    pub fn of_copy(number: u32) -> Option<Self> {
        let setting: String = crate::setting("FAULT")?;
        let (kind, first) = setting.split_once(':').expect("KIND:N");
        let fault = match kind {
            "flip" => Self::Flip,
            "lose" => Self::Lose,
            "grid" => Self::Grid,
            "none" => Self::None,
            "count" => Self::Count,
            _ => panic!("no fault is called {kind}"),
        };
        (number >= first.parse().expect("KIND:N")).then_some(fault)
    }

    /// Copies the replies to a launch, whose puzzles are these bytes.
    pub fn copy(self, launch: &Launch, puzzles: &[u8], from: &[Reply], to: &mut [Reply]) {
        for (index, (&(mut reply), to)) in from.iter().zip(to).enumerate() {
            match (self, index + 1 == from.len()) {
                (Self::Lose, _) => return,
                (Self::Flip, true) => reply.found ^= 2,
                (Self::Grid, true) => reply.grid = PackedGrid::new(&swapped(reply.grid.unpack().expect("a grid"))),
                (Self::None, true) => reply.found = 0,
                (Self::Count, _) => reply.found = reply.found.saturating_add(1),
                _ => {}
            }
            let puzzle = match launch.pencilmarks {
                0 => Encoded::Givens(&bytemuck::cast_slice(puzzles)[index]),
                _ => Encoded::Pencilmarks(&bytemuck::cast_slice(puzzles)[index]),
            };
            *to = if let Self::Flip = self { reply } else { reply.sealed(launch.serial, index as u32, puzzle) };
        }
    }
}

fn swapped(mut grid: Grid) -> Grid {
    let (first, second) = (grid.get(Cell::R1C1), grid.get(Cell::R1C2));
    grid.set(Cell::R1C1, second);
    grid.set(Cell::R1C2, first);
    grid
}
