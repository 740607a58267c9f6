use ninefold_core::{Cell, CellSet, Unit, UnitKind};

#[test]
fn a_cell_knows_its_row_column_and_box() {
    let cell = Cell::R4C8;
    assert_eq!([cell.index(), cell.row(), cell.column(), cell.box_index()], [34, 3, 7, 5]);
    assert_eq!(cell.units().map(|unit| unit.to_string()), ["row 4", "column 8", "box 6"]);
    assert_eq!(cell.places(), [7, 3, 1]);
    for cell in Cell::all() {
        assert_eq!([Cell::new(cell.index()), Cell::at(cell.row(), cell.column())], [Some(cell); 2]);
    }
    assert_eq!([Cell::new(81), Cell::at(9, 0), Cell::at(0, 9)], [None; 3]);
}

#[test]
fn a_unit_holds_its_cells_in_reading_order() {
    for (index, unit) in Unit::ALL.into_iter().enumerate() {
        let belongs = |cell: &Cell| match unit.kind() {
            UnitKind::Row => cell.index() / 9 == unit.position(),
            UnitKind::Column => cell.index() % 9 == unit.position(),
            UnitKind::Box => cell.index() / 27 * 3 + cell.index() % 9 / 3 == unit.position(),
        };
        assert_eq!((unit.index(), unit.kind(), unit.position()), (index, UnitKind::ALL[index / 9], index % 9));
        assert_eq!(Cell::all().filter(belongs).collect::<Vec<_>>(), unit.cells());
        assert_eq!(unit.cell_set(), Cell::all().filter(belongs).collect());
    }
    assert_eq!([Unit::ROWS, Unit::COLUMNS, Unit::BOXES].concat(), Unit::ALL);
}

#[test]
fn peers_are_the_twenty_other_cells_that_share_a_unit() {
    for cell in Cell::all() {
        let shares_a_unit = |other: &Cell| other.units().iter().any(|unit| cell.units().contains(unit));
        assert_eq!(cell.peers(), Cell::all().filter(shares_a_unit).collect::<CellSet>() - cell);
        assert_eq!(cell.peers().len(), 20);
    }
}
