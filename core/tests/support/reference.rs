//! The oracle: a short, slow, plainly right solver that shares no code with the crate.
//!
//! A puzzle is 81 masks in which bit `d - 1` allows the digit `d`. A solution is 81 values from 1 to 9.

/// The masks of a grid of values, 0 for a blank.
pub fn masks(values: &[u8; 81]) -> [u16; 81] {
    values.map(|value| if value == 0 { 0x1ff } else { 1 << (value - 1) })
}

/// The cells of row, column or box number `unit`, from 0 to 26.
fn unit_cells(unit: usize) -> [usize; 9] {
    let n = unit % 9;
    std::array::from_fn(|i| [9 * n + i, 9 * i + n, n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3][unit / 9])
}

fn place(mut masks: [u16; 81], cell: usize, digit: u8) -> [u16; 81] {
    for unit in [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3] {
        for peer in unit_cells(unit) {
            masks[peer] &= !(1 << (digit - 1));
        }
    }
    masks[cell] = 1 << (digit - 1);
    masks
}

/// Every cell needs a digit and every unit needs each digit: tries each way to meet the tightest such need.
fn search(masks: [u16; 81], values: [u8; 81], limit: usize, steps_left: &mut u64, found: &mut Vec<[u8; 81]>) {
    *steps_left -= 1;
    let allowed = |&(cell, digit): &(usize, u8)| masks[cell] >> (digit - 1) & 1 == 1;
    let cell_needs = (0..81).map(|cell| std::array::from_fn(|i| (cell, i as u8 + 1)));
    let unit_needs = (0..27 * 9).map(|n| unit_cells(n / 9).map(|cell| (cell, (n % 9) as u8 + 1)));
    let (mut tightest, mut fewest) = (None, 10);
    for ways in cell_needs.chain(unit_needs) {
        let count = ways.into_iter().filter(allowed).count();
        if count < fewest && ways.iter().all(|&(cell, digit)| values[cell] != digit) {
            (tightest, fewest) = (Some(ways), count);
            if count <= 1 {
                break;
            }
        }
    }
    let Some(ways) = tightest else { return found.push(values) };
    for (cell, digit) in ways.into_iter().filter(allowed) {
        if found.len() < limit && *steps_left > 0 {
            let mut values = values;
            values[cell] = digit;
            search(place(masks, cell, digit), values, limit, steps_left, found);
        }
    }
}

/// Up to `limit` solutions, sorted.
pub fn solutions(masks: &[u16; 81], limit: usize) -> Vec<[u8; 81]> {
    solutions_within(masks, limit, u64::MAX).unwrap()
}

/// The same, unless that takes this many steps. A sparse grid with a hidden contradiction can take hours.
pub fn solutions_within(masks: &[u16; 81], limit: usize, mut steps: u64) -> Option<Vec<[u8; 81]>> {
    let mut found = Vec::new();
    search(*masks, [0; 81], limit, &mut steps, &mut found);
    found.sort_unstable();
    (steps > 0).then_some(found)
}

/// The lexicographically least solution: each cell in turn takes the least digit that leaves one.
pub fn least(masks: &[u16; 81]) -> Option<[u8; 81]> {
    let mut masks = *masks;
    let mut best = solutions(&masks, 1).pop()?;
    for cell in 0..81 {
        let allowed = masks[cell];
        while best[cell] > 1 {
            masks[cell] = allowed & ((1 << (best[cell] - 1)) - 1);
            let Some(better) = solutions(&masks, 1).pop() else { break };
            best = better;
        }
        masks[cell] = 1 << (best[cell] - 1);
    }
    Some(best)
}
