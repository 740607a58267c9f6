//! What a broken device might do to its replies.

use ninefold_gpu_kernel::wire::{Tally, WireGrid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// `lose`: nothing is copied, so the host sees what its memory held before.
    Lose,
    /// `cell`: the first cell of the last grid holds another digit.
    Cell,
    /// `shift`: each puzzle gets the grid of the next.
    Shift,
    /// `none`: the last puzzle is said to have no solution.
    None,
    /// `count`: every count is one too many.
    Count,
}

impl Fault {
    /// The fault of the launch with this number.
    pub fn of_launch(number: u32) -> Option<Self> {
        let setting: String = crate::setting("FAULT")?;
        let (kind, first) = setting.split_once(':').expect("KIND:N");
        let fault = match kind {
            "lose" => Self::Lose,
            "cell" => Self::Cell,
            "shift" => Self::Shift,
            "none" => Self::None,
            "count" => Self::Count,
            _ => panic!("no fault is called {kind}"),
        };
        (number >= first.parse().expect("KIND:N")).then_some(fault)
    }

    pub fn spoil_tallies(self, tallies: &mut [Tally]) {
        match self {
            Self::None => tallies[tallies.len() - 1].found = 0,
            Self::Count => tallies.iter_mut().for_each(|tally| tally.found += 1),
            _ => {}
        }
    }

    pub fn spoil_grids(self, grids: &mut [WireGrid]) {
        match self {
            Self::Cell => {
                let value = &mut bytemuck::bytes_of_mut(&mut grids[grids.len() - 1])[0];
                *value = *value % 9 + 1;
            }
            Self::Shift => grids.rotate_left(1),
            _ => {}
        }
    }
}
