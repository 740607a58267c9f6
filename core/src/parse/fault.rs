/// Why a record is not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[doc(alias = "ParseError")]
#[non_exhaustive]
pub enum Fault {
    /// A puzzle on one line has this many cells.
    #[error("the puzzle has {0} cells, not 81")]
    Cells(usize),
    /// A puzzle on one line is a number of only this many digits.
    #[error("the puzzle has {0} cells, not 81; a spreadsheet may have stripped its leading zeros")]
    LeadingZeros(usize),
    /// A row of a grid has this many cells.
    #[error("the row has {} cell{}, not 9", .0, if *.0 == 1 { "" } else { "s" })]
    RowCells(usize),
    /// A grid has this many rows.
    #[error("the grid has {} row{}, not 9", .0, if *.0 == 1 { "" } else { "s" })]
    Rows(usize),
    /// Grids follow each other with nothing to show where one ends, and their rows do not come out in nines.
    #[error("a row or band is missing or extra among these grids, and nothing shows where each of them ends")]
    Undivided,
    /// A grid's first line may be a row, or a heading or an empty line above the rows.
    #[error("this line may be the grid's first row, or a heading or an empty line above it")]
    FirstRow,
    /// This character stands where a cell should.
    #[error("{0:?} is neither a digit nor a blank")]
    Character(char),
    /// There are 81 cells, or nine in a row, but spaces or brackets cut them into groups that no grid has.
    #[error("the cells are in uneven groups, so an id or other data may be among them")]
    Grouping,
    /// A run of digits repeats one, or is in a grid that also has blanks.
    #[error("a cell holds several digits, which are not sound pencilmarks")]
    Run,
    /// The digit at this place (from 1) of a 729-character line is not the one that belongs there.
    #[error("character {0} of the pencilmarks is neither its own digit nor a blank")]
    Misplaced(usize),
    /// A number such as `4.3E+77` stands where the puzzle should.
    #[error("a spreadsheet has rounded the puzzle to a number such as 4.3E+77; import the original column as text")]
    Rounded,
    /// The puzzle is 4x4, 6x6, 16x16 or 25x25.
    #[error("only 9x9 puzzles are supported")]
    Size,
    /// There is text where a puzzle should be, or nothing.
    #[error("no puzzle here")]
    NoPuzzle,
    /// A full grid stands where the other records have their solutions, and the puzzle is gone.
    #[error("there is a solution here, but no puzzle beside it")]
    OnlySolution,
    /// The list of deleted candidates in a line of HoDoKu's is damaged or cut short.
    #[error("HoDoKu's list of deleted candidates is damaged or cut short")]
    Deletions,
    /// A game ID of Simon Tatham's Solo, such as `3x3:d1a2_6...`.
    #[error("a game ID from Solo is not supported; copy the grid as text")]
    GameId,
    /// A line or a record is longer than 1 MiB. Nothing after it can be read.
    #[error("the line or record is longer than the limit of 1 MiB")]
    TooLong,
    /// A quoted field goes on to the end of the input.
    #[error("a quote is opened and never closed")]
    OpenQuote,
    /// No header names the column that was asked for. Nothing after it can be read.
    #[error("no header above this line names the column that was asked for")]
    NoColumn,
    /// A second header moves the columns. Nothing after it can be read.
    #[error("a second header changes the columns; give each table as a file of its own")]
    SecondHeader,
    /// A JSON object starts in a file of text. Nothing after it can be read.
    #[error("JSON starts here, after other text; remove what is round it")]
    Embedded,
    /// The puzzle has pencilmarks, which would be lost.
    #[error("the puzzle has pencilmarks, which cannot be kept here")]
    Pencilmarks,
    /// A line or a text holds several puzzles where one was wanted.
    #[error("there is more than one puzzle here; give each a line of its own")]
    Several,
    /// The text is not the JSON that was expected.
    #[error("malformed JSON")]
    Json,
    /// A JSON value holds nothing that has the shape of a puzzle.
    #[error("no puzzle here: in JSON, one is a string of 81 cells, nine rows of nine, or a list of 81")]
    JsonShape,
    /// An element of a JSON array, or a field in a grid's row, is not a cell.
    #[error("a cell is neither a digit from 1 to 9 nor a blank")]
    Value,
}

impl Fault {
    /// Whether the rest of the input is unreadable too.
    pub const fn is_fatal(self) -> bool {
        matches!(self, Self::NoColumn | Self::SecondHeader | Self::Embedded | Self::TooLong)
    }
}
