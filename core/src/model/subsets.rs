//! The search behind naked and hidden subsets and fish.

use super::Positions;

/// Shows `visit` each choice of N of the masks that have two or more bits each and at most N between them, and those
/// bits, until it gives something. The choices come in lexicographic order.
#[inline]
pub(crate) fn tight<const N: usize, T>(masks: &[u16; 9], mut visit: impl FnMut(u16, u16) -> Option<T>) -> Option<T> {
    let size = |mask: u16| Positions::from_bits_truncate(mask).len();
    let usable = Positions::matching(masks, |mask| (2..=N).contains(&size(mask)));
    if usable.len() < N {
        return None;
    }
    // At each depth: the masks yet to try, those chosen above it, and their bits.
    let mut levels = [(usable, 0, 0); N];
    let mut depth = 0;
    loop {
        let (untried, chosen, union) = levels[depth];
        let Some(next) = untried.first().filter(|_| untried.len() >= N - depth) else {
            depth = depth.checked_sub(1)?;
            continue;
        };
        let deeper = (untried - next, chosen | 1 << next, union | masks[next]);
        levels[depth].0 = deeper.0;
        if size(deeper.2) > N {
            continue;
        }
        if depth + 1 < N {
            depth += 1;
            levels[depth] = deeper;
        } else if let found @ Some(_) = visit(deeper.1, deeper.2) {
            return found;
        }
    }
}
