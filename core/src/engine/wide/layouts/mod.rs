//! Solving and counting without guesses, by the *layouts* of the six chutes.
//!
//! A *deal* says which three digits each line of a box holds, in no order. A *layout* of a chute is a deal for each of
//! its three boxes, with no digit twice in a line. Here is one of a band's 94,080; each clue leaves about a third.
//!
//! ```text
//!   row 0    123 | 457 | 689
//!   row 1    456 | 289 | 137
//!   row 2    789 | 136 | 245
//! ```
//!
//! A box has a deal by rows, from its band, and a deal by columns, from its stack. The two *cross* if no two digits
//! share both a row and a column. Each row then meets each column in one digit, which fills the box:
//!
//! ```text
//!   rows 123, 456, 789 and columns 159, 267, 348    give    1 2 3
//!                                                           5 6 4
//!                                                           9 7 8
//! ```
//!
//! So a solution is exactly three band layouts and three stack layouts that cross in all nine boxes. Once the stacks'
//! layouts `x`, `y` and `z` are chosen, the bands are independent of each other. The [`join`] tries every such triple,
//! a bit each, and asks whether each band has a layout that crosses it. The [`sum`] asks how many, and multiplies.
//!
//! Either direction can play the stacks. Both methods take whichever is cheaper, and then call it "the stacks".

mod arena;
mod chute;
mod crossing;
mod deal;
mod fold;
pub mod join;
mod numbered;
pub mod sum;
mod table;
