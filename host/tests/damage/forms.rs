//! Writes puzzles in every form that is read, with plain code that shares nothing with the readers.

use super::trial::Damage;

/// A puzzle and its solution, each as 81 characters with `0` for a blank.
pub struct Pair {
    pub puzzle: String,
    pub solution: String,
}

/// A kind of file.
pub struct Form {
    pub name: &'static str,
    pub head: &'static str,
    /// Writes a record, given its number. It puts `«` and `»` round the part that holds the puzzle.
    pub record: fn(&Pair, usize) -> String,
    pub between: &'static str,
    pub foot: &'static str,
    /// The damages that can leave another sound file of this form, which no reader could know for damaged.
    pub undetectable: &'static [Damage],
}

const fn form(name: &'static str, record: fn(&Pair, usize) -> String) -> Form {
    Form { name, head: "", record, between: "", foot: "", undetectable: &[] }
}

const RULE: &str = "+-------+-------+-------+\n";

pub const FORMS: &[Form] = &[
    form("lines", |pair, _| format!("«{}»\n", dotted(pair))),
    form("lines with ids", |pair, at| format!("0a{at}7f «{}» 7.2\n", pair.puzzle)),
    form("lines with solutions", |pair, _| format!("«{}»:1:{}\n", dotted(pair), pair.solution)),
    form("solutions first", |pair, _| format!("{} «{}»\n", pair.solution, dotted(pair))),
    form("remarks", |pair, _| format!("«{}»\nThe solution to the puzzle is unique.\nDifficulty: Easy\n", dotted(pair))),
    form("links", |pair, _| format!("https://example.org/play?s=«{}»&d=3\n", pair.puzzle)),
    form("slashed", |pair, _| format!("«{}»\n", rows(&dotted(pair), "", |row| row).join("/"))),
    form("rows on a line", |pair, _| format!("«{}»\n", rows(&dotted(pair), "", |row| row).join(" "))),
    form("cells on a line", |pair, at| format!("Puzzle {at}: «{}»\n", rows(&pair.puzzle, " ", |row| row).join(" "))),
    form("HoDoKu", |pair, _| format!(":0000:x:«{}»:::\n", dotted(pair).replace('5', "+5"))),
    form("sukaku", |pair, _| format!("«{}»\n", pair.puzzle.chars().map(|cell| marks(cell, ".")).collect::<String>()))
        .loose(),
    form("CSV", |pair, _| format!("«{}»,{}\n", pair.puzzle, pair.solution)),
    form("CSV with ids", |pair, at| format!("{at},{},«{}»\n", pair.solution, pair.puzzle)),
    Form {
        head: "id,quizzes,solutions\n",
        ..form("named CSV", |pair, at| format!("{at},«{}»,{}\n", pair.puzzle, pair.solution))
    },
    Form {
        head: "\"answer\";\"note\";\"question\"\n",
        ..form("quoted CSV", |pair, _| format!("\"{}\";\"a; b\";\"«{}»\"\n", pair.solution, dotted(pair)))
    },
    form("81 fields", |pair, _| format!("«{}»\n", rows(&pair.puzzle, ",", |row| row).join(","))).loose(),
    form("adjacent rows", |pair, _| format!("«{}»\n", rows(&dotted(pair), "", |row| row).join("\n"))),
    Form {
        between: "\n",
        ..form("spaced rows", |pair, _| format!("«{}»\n", rows(&pair.puzzle, " ", |row| row).join("\n")))
    },
    form("titled rows", |pair, at| format!("Grid 0{at}\n«{}»\n", rows(&pair.puzzle, "", |row| row).join("\n"))),
    Form {
        between: "\n",
        ..form("bands", |pair, _| format!("«{}»", banded(&rows(&dotted(pair), " ", |row| row), "\n")))
    },
    Form {
        between: "\n",
        ..form("standard", |pair, _| {
            format!("#\n# Level:\n#\n«{}»", banded(&rows(&dotted(pair), ",", |row| row), "#\n"))
        })
        .loose()
    },
    Form {
        between: "\n",
        ..form("ruled", |pair, _| format!("{RULE}«{}»{RULE}", banded(&rows(&dotted(pair), " ", barred), RULE)))
    },
    Form {
        between: "\n",
        ..form("spaces for blanks", |pair, _| {
            format!("{RULE}«{}»{RULE}", banded(&rows(&pair.puzzle.replace('0', " "), " ", barred), RULE))
        })
    },
    Form {
        between: "\n",
        ..form("Markdown", |pair, _| {
            let rows = rows(&pair.puzzle.replace('0', " "), " | ", |row| format!("| {row} |"));
            format!("{}|\n{}|\n«{}»\n", "|   ".repeat(9), "|---".repeat(9), rows.join("\n"))
        })
        .loose()
    },
    Form {
        between: "\n",
        // An empty row at either end of ten is a spreadsheet's empty line.
        undetectable: &[Damage::LostCharacter, Damage::CutLine, Damage::CutFile, Damage::RepeatedLine],
        ..form("empty fields", |pair, _| {
            format!("«{}»\n", rows(&pair.puzzle, ",", |row| row.replace('0', "")).join("\n"))
        })
    },
    Form {
        between: "\n",
        ..form("numbered rows", |pair, _| {
            let rows =
                rows(&pair.puzzle, ",", |row| row).into_iter().enumerate().map(|(at, row)| format!("{at},{row}\n"));
            format!(",0,1,2,3,4,5,6,7,8\n«{}»", rows.collect::<String>())
        })
        .loose()
    },
    form("-1 for a blank", |pair, _| {
        format!("«{}»\n", rows(&pair.puzzle, ",", |row| row.replace('0', "-1")).join("\n"))
    })
    .loose(),
    form("savetxt", |pair, _| {
        format!("«{}»\n", rows(&pair.puzzle, " ", |row| format!("{}.00e+00", row.replace(' ', ".00e+00 "))).join("\n"))
    })
    .loose(),
    Form {
        between: "\n",
        ..form("pencilmarks", |pair, _| {
            let row = |row: String| row.chars().map(|cell| format!("{:10}", marks(cell, ""))).collect();
            format!("«{}»", banded(&rows(&pair.puzzle, "", row), RULE))
        })
        .loose()
    },
    form("C", |pair, at| {
        format!("int g{at}[9][9] = {{\n«{}»\n}};\n", rows(&pair.puzzle, ", ", |row| format!("  {{{row}}},")).join("\n"))
    }),
    form("wrapped", |pair, _| {
        let cells = rows(&pair.puzzle, ", ", |row| row).join(", ");
        let lines: Vec<_> =
            cells.as_bytes().chunks(75).map(|line| String::from_utf8_lossy(line).trim_end().to_owned()).collect();
        format!("let grid = vec![\n    «{}»,\n];\n", lines.join("\n    "))
    }),
    form("Java", |pair, _| {
        format!("String[] rows = {{\n«{}»\n}};\n", rows(&dotted(pair), "", |row| format!("\"{row}\"")).join(",\n"))
    }),
    Form {
        between: "\n",
        ..form("double-spaced", |pair, _| format!("«{}»\n", rows(&pair.puzzle, "", |row| row).join("\n\n")))
    },
    form("sections", |pair, _| {
        let [puzzle, state] = [&dotted(pair), &pair.solution].map(|cells| rows(cells, "", |row| row).join("\n"));
        format!("[Puzzle]\n«{puzzle}»\n[State]\n{state}\n")
    }),
    Form {
        head: "[",
        between: ",\n",
        foot: "]\n",
        ..form("JSON rows", |pair, at| format!("[{at}, \"«{}»\", \"{}\"]", pair.puzzle, pair.solution))
    },
    form("Python", |pair, _| format!("board = «{}»\n", nested(&pair.puzzle).replace('0', "None"))),
    form("JSON Lines", |pair, at| {
        format!("{{\"id\":{at},\"solution\":\"{}\",\"puzzle\":\"«{}»\"}}\n", pair.solution, pair.puzzle)
    }),
    Form {
        head: "[\n",
        between: ",\n",
        foot: "\n]\n",
        ..form("JSON objects", |pair, _| {
            format!(" {{\n  \"full\": {},\n  \"grid\": «{}»\n }}", nested(&pair.solution), nested(&pair.puzzle))
        })
    },
    Form {
        head: "{\"puzzles\": [",
        between: ", ",
        foot: "]}",
        ..form("JSON arrays", |pair, _| format!("«{}»", nested(&pair.puzzle)))
    },
    Form {
        head: "<opensudoku>\n",
        foot: "</opensudoku>\n",
        ..form("XML", |pair, _| format!("<game data=\"«{}»\"/>\n", pair.puzzle))
    },
];

impl Form {
    /// A form in which a row or a puzzle stays sound when it loses characters, as a run of candidates does.
    const fn loose(self) -> Self {
        Self { undetectable: &[Damage::LostCharacter, Damage::CutLine, Damage::CutFile], ..self }
    }
}

fn dotted(pair: &Pair) -> String {
    pair.puzzle.replace('0', ".")
}

/// Each row, with `gap` between its cells.
fn rows(cells: &str, gap: &str, finish: impl Fn(String) -> String) -> Vec<String> {
    let cells: Vec<String> = cells.chars().map(String::from).collect();
    cells.chunks(9).map(|row| finish(row.join(gap))).collect()
}

fn banded(rows: &[String], gap: &str) -> String {
    rows.chunks(3).map(|band| band.join("\n") + "\n").collect::<Vec<_>>().join(gap)
}

fn barred(row: String) -> String {
    format!("| {} | {} | {} |", &row[..5], &row[6..11], &row[12..])
}

fn nested(cells: &str) -> String {
    format!("[{}]", rows(cells, ",", |row| format!("[{row}]")).join(","))
}

/// The candidates of a cell, with `absent` for each digit that is none.
fn marks(cell: char, absent: &str) -> String {
    ('1'..='9').map(|digit| if cell == '0' || cell == digit { digit.to_string() } else { absent.to_owned() }).collect()
}
