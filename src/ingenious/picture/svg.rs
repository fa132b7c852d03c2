//! The scene for a web page: one `<svg>` with no ids, classes or style sheet, so that a page can
//! hold any number of them. Nothing in it needs escaping: an input has only numbers and colours.

use super::{Scene, column_and_half_row, initial};
use crate::ingenious::Colour;
use crate::ingenious::hex::{Half, Hex};
use crate::text::joined;

/// From the centre of a cell to that of the next column, and to its own lower edge.
const COLUMN: i32 = 18;
const HALF_ROW: i32 = 10;
/// A cell's outline, from its centre.
const HEXAGON: &str = "m-6-10h12l6 10-6 10h-12l-6-10z";

/// Okabe and Ito's palette for colour-blind readers, each with the ink that is legible on it.
const PAINTS: [(&str, &str); 6] = [
    ("#0072b2", "#fff"),
    ("#e69f00", "#000"),
    ("#f0e442", "#000"),
    ("#cc79a7", "#000"),
    ("#d55e00", "#000"),
    ("#009e73", "#000"),
];

/// What everything in the picture inherits.
const STYLE: &str = concat!(
    r#"font-family="sans-serif" font-size="11" font-weight="bold" text-anchor="middle" "#,
    r#"stroke-linecap="round" stroke-linejoin="round""#,
);

impl Scene {
    pub fn svg(&self) -> String {
        let reach = self.reach() as i32;
        let (x, y) = (reach * COLUMN + 16, (2 * reach + 1) * HALF_ROW + 4);
        let frame = format!(
            r#"viewBox="-{x} -{y} {} {}" width="{}" height="{}""#,
            2 * x,
            2 * y,
            3 * x,
            3 * y
        );
        let board = &self.turn.now.board;
        let coloured = Hex::within(board.rim()).filter_map(|hex| Some((hex, board.at(hex)?)));
        let coloured: Vec<_> = coloured.collect();
        let layers = [
            self.empty_cells(),
            fills(&coloured),
            self.start_marks(),
            letters(&coloured),
            self.scoring_marks(),
            self.refusal_marks(),
        ];
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} role="img" {STYLE}><title>{}</title>{}</svg>"#,
            self.description(),
            layers.concat()
        )
    }

    fn description(&self) -> String {
        let board = format!("The board for {} players", self.turn.now.board.players());
        let sums = self.scoring.iter().flat_map(|scoring| scoring.sums());
        let refused = self.refused.map(|tile| format!("refused: {tile}"));
        let parts = [board].into_iter().chain(self.placed_in_words());
        joined(parts.chain(sums).chain(refused), "; ")
    }

    /// A column of discs is one dotted line, which keeps the picture small.
    fn empty_cells(&self) -> String {
        let rim = self.turn.now.board.rim() as i32;
        let column = |q: i32| {
            let half_height = (2 * rim - q.abs()) * HALF_ROW;
            format!("M{} {}v{}", q * COLUMN, -half_height, 2 * half_height + 1)
        };
        let columns = joined((-rim..=rim).map(column), "");
        dashed(&columns, "#8884", 17, [0, 2 * HALF_ROW])
    }

    /// A ring inside each start cell.
    fn start_marks(&self) -> String {
        let ring = |hex| format!("{}m0-8a8 8 0 1 0 .01 0", move_to(hex));
        stroke(&self.turn.now.board.starts().map(ring).concat(), "#fff", 1)
    }

    /// A heavy outline round the placed tile, and a dash across each border that a line crosses.
    fn scoring_marks(&self) -> String {
        if self.scoring.is_none() {
            return String::new();
        }
        let mut path = hexagons(self.placed().map(|(hex, _)| hex));
        for line in self.lines() {
            let (dx, dy) = centre(line.direction);
            for (x, y) in line.cells().map(centre) {
                let (x, y) = (x - dx * 2 / 3, y - dy * 2 / 3);
                path += &format!("M{x} {y}l{} {}", dx / 3, dy / 3);
            }
        }
        stroke(&path, "#fff", 4) + &stroke(&path, "#000", 2)
    }

    /// A refused half is a disc in a broken outline, so that what it would cover still shows.
    fn refusal_marks(&self) -> String {
        let halves: Vec<_> = self.refused_halves().collect();
        if halves.is_empty() {
            return String::new();
        }
        let disc =
            |&(hex, colour): &Half| stroke(&(move_to(hex) + "h0"), PAINTS[colour as usize].0, 13);
        let outline = hexagons(halves.iter().map(|half| half.0));
        let layers = [
            stroke(&outline, "#fff", 3),
            dashed(&outline, "#000", 2, [2, 4]),
            halves.iter().map(disc).collect(),
            letters(&halves),
        ];
        layers.concat()
    }
}

fn centre(hex: Hex) -> (i32, i32) {
    let (column, half_row) = column_and_half_row(hex);
    (column * COLUMN, half_row * HALF_ROW)
}

fn move_to(hex: Hex) -> String {
    let (x, y) = centre(hex);
    format!("M{x} {y}")
}

fn hexagons(cells: impl Iterator<Item = Hex>) -> String {
    cells.map(|hex| move_to(hex) + HEXAGON).collect()
}

fn stroke(path: &str, ink: &str, width: u32) -> String {
    format!(r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width="{width}"/>"#)
}

fn dashed(path: &str, ink: &str, width: u32, [dash, gap]: [i32; 2]) -> String {
    let path = stroke(path, ink, width);
    format!(r#"<g stroke-dasharray="{dash} {gap}">{path}</g>"#)
}

/// One element for each colour that has any cells.
fn by_colour(halves: &[Half], draw: impl Fn(Colour, &[Hex]) -> String) -> String {
    let element = |colour| {
        let cells = halves.iter().filter(|half| half.1 == colour);
        let cells: Vec<_> = cells.map(|half| half.0).collect();
        (!cells.is_empty()).then(|| draw(colour, &cells))
    };
    Colour::ALL.into_iter().filter_map(element).collect()
}

fn fills(halves: &[Half]) -> String {
    by_colour(halves, |colour, cells| {
        let (path, paint) = (hexagons(cells.iter().copied()), PAINTS[colour as usize].0);
        format!(r#"<path d="{path}" fill="{paint}" stroke="white"/>"#)
    })
}

fn letters(halves: &[Half]) -> String {
    by_colour(halves, |colour, cells| {
        let x = joined(cells.iter().map(|&hex| centre(hex).0), " ");
        let y = joined(cells.iter().map(|&hex| centre(hex).1 + 4), " ");
        let (ink, text) = (
            PAINTS[colour as usize].1,
            initial(colour).repeat(cells.len()),
        );
        format!(r#"<text x="{x}" y="{y}" fill="{ink}">{text}</text>"#)
    })
}
