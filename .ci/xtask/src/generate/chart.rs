//! The bar chart of docs/benchmarks.md, drawn from that page's first table of ratios, as `cargo xtask bench` prints one.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use super::Mode;
use crate::tools;

const TITLE: &str = "Times as fast as tdoku, one thread, AVX2";

/// One for each column of ratios.
const COLOURS: [&str; 4] = ["#1f6fb2", "#e8a33d", "#3f9b6d", "#9467bd"];

// The layout, in pixels.
const WIDTH: usize = 720;
const LEFT: usize = 130;
const TOP: usize = 60;
const LONGEST_BAR: f64 = 540.0;
const BAR_HEIGHT: usize = 15;
const GAP_BETWEEN_SETS: usize = 7;

pub fn run(mode: Mode) -> Result<()> {
    let page = fs::read_to_string(tools::root().join("docs/benchmarks.md"))?;
    let table = Table::find(&page).context("cannot chart docs/benchmarks.md")?;
    mode.update("docs/speed.svg", table.draw()?.as_bytes(), "chart")
}

#[derive(Debug, PartialEq)]
struct Table<'a> {
    /// What each ratio is of: the heading of the column before it.
    legends: Vec<&'a str>,
    /// Each set's name and ratios.
    sets: Vec<(&'a str, Vec<f64>)>,
}

impl<'a> Table<'a> {
    /// Reads the first Markdown table that has a column headed `Ratio`.
    fn find(page: &'a str) -> Result<Self> {
        let cells = |line: &'a str| -> Vec<&'a str> {
            line.trim_matches('|').split('|').map(|cell| cell.trim_matches([' ', '*', '`'])).collect()
        };
        let table = page.lines().skip_while(|line| !line.contains("| Ratio |"));
        let mut rows = table.take_while(|line| line.starts_with('|')).map(cells);
        let headings = rows.next().context("no table has a column of ratios")?;
        let columns: Vec<usize> = (1..headings.len()).filter(|&column| headings[column] == "Ratio").collect();
        ensure!(columns.len() <= COLOURS.len(), "there are more columns of ratios than colours");

        let mut sets = Vec::new();
        // The row under the headings only aligns the columns.
        for row in rows.skip(1) {
            let ratios: Option<Vec<f64>> = columns.iter().map(|&column| row.get(column)?.parse().ok()).collect();
            sets.push((row[0], ratios.with_context(|| format!("a ratio of {} is not a number", row[0]))?));
        }
        Ok(Self { legends: columns.iter().map(|column| headings[column - 1]).collect(), sets })
    }

    fn draw(&self) -> Result<String> {
        let greatest = self.sets.iter().flat_map(|(_, ratios)| ratios).copied().fold(1.0, f64::max);
        let length = |ratio: f64| (ratio / greatest * LONGEST_BAR).round() as usize;
        let set_height = self.legends.len() * BAR_HEIGHT + GAP_BETWEEN_SETS;
        let bottom = TOP + self.sets.len() * set_height;
        let height = bottom + 24;

        let mut svg = String::new();
        let font = r#"font-family="sans-serif" font-size="13""#;
        writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" {font}>"#)?;
        writeln!(svg, r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#)?;
        writeln!(svg, r#"<text x="{LEFT}" y="22" font-size="15" font-weight="bold">{TITLE}</text>"#)?;
        for (index, legend) in self.legends.iter().enumerate() {
            svg += &bar(LEFT + 145 * index, 33, BAR_HEIGHT - 1, COLOURS[index], legend);
        }
        for (index, (name, ratios)) in self.sets.iter().enumerate() {
            let top = TOP + index * set_height;
            svg += &text(LEFT - 8, top + set_height / 2, "end", name);
            for (index, &ratio) in ratios.iter().enumerate() {
                svg += &bar(LEFT, top + index * BAR_HEIGHT, length(ratio), COLOURS[index], &format!("{ratio:.1}"));
            }
        }
        let par = LEFT + length(1.0);
        writeln!(svg, r#"<path d="M{par} {}V{bottom}" stroke="black" stroke-dasharray="3 3"/>"#, TOP - 5)?;
        svg += &text(par, bottom + 15, "middle", "tdoku");
        Ok(svg + "</svg>\n")
    }
}

/// A bar, with a label to its right.
fn bar(x: usize, y: usize, length: usize, colour: &str, label: &str) -> String {
    let label = text(x + length + 5, y + 12, "start", label);
    format!(r#"<rect x="{x}" y="{y}" width="{length}" height="{}" fill="{colour}"/>{label}"#, BAR_HEIGHT - 1)
}

fn text(x: usize, y: usize, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\">{words}</text>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "\
| Set | From |
| --- | --- |
| easy | here |

| Set | tdoku | Batches | Ratio | Alone | Ratio |
| --- | --: | --: | --: | --: | --: |
| <easy> | 1,000 (1,001) | 100 (101) | **10.0** | 2,000 (2,001) | 0.5 |

| Set | Later | Ratio |
";

    #[test]
    fn the_first_table_of_ratios_is_drawn_to_scale() {
        let table = Table::find(PAGE).unwrap();
        assert_eq!(table, Table { legends: vec!["Batches", "Alone"], sets: vec![("<easy>", vec![10.0, 0.5])] });
        let svg = table.draw().unwrap();
        for part in [r#"width="540""#, r#"width="27""#, ">&lt;easy></text>"] {
            assert!(svg.contains(part), "{part} is not in {svg}");
        }
    }

    #[test]
    fn a_missing_ratio_is_an_error() {
        assert!(Table::find(&PAGE.replace("0.5", "")).is_err());
    }
}
