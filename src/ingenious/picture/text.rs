//! The scene for a terminal.

use anstyle::{Ansi256Color, Style};

use super::{Scene, column_and_half_row, initial};
use crate::ingenious::hex::Hex;
use crate::ingenious::{Colour, story};
use crate::text::joined;

/// The characters from one column of cells to the next.
const PITCH: usize = 3;

impl Scene {
    pub fn text(&self, colour: bool) -> String {
        let mut lines = self.rows(colour);
        lines.push(String::new());
        lines.extend(self.legend());
        lines.iter().map(|line| format!("{line}\n")).collect()
    }

    fn rows(&self, colour: bool) -> Vec<String> {
        let reach = self.reach() as i32;
        let blank = vec![" ".repeat(PITCH); 2 * reach as usize + 1];
        let mut rows = vec![blank; 4 * reach as usize + 1];
        for hex in Hex::within(self.reach()) {
            let (column, row) = column_and_half_row(hex);
            if let Some((mark, style)) = self.mark(hex) {
                let style = if colour { style } else { Style::new() };
                rows[(row + 2 * reach) as usize][(column + reach) as usize] =
                    format!("{style}{mark}{style:#}");
            }
        }
        let rows = rows.iter().map(|row| row.concat().trim_end().to_owned());
        let mut rows: Vec<_> = rows.skip_while(String::is_empty).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }

    /// The three characters of a cell, unless it is outside the board with nothing on it.
    fn mark(&self, hex: Hex) -> Option<(String, Style)> {
        let board = &self.turn.now.board;
        if let Some((_, colour)) = self.refused_halves().find(|half| half.0 == hex) {
            return Some((format!("!{}!", initial(colour)), ink(colour).invert()));
        }
        let Some(colour) = board.at(hex) else {
            let empty = (" · ".to_owned(), Style::new().dimmed());
            return board.contains(hex).then_some(empty);
        };
        if self.placed().any(|half| half.0 == hex) {
            return Some((format!("[{}]", initial(colour)), ink(colour).invert()));
        }
        let letter = match board.starts().contains(&hex) {
            true => initial(colour).to_owned(),
            false => initial(colour).to_lowercase(),
        };
        let scores = self.lines().any(|line| line.cells().any(|at| at == hex));
        Some(match scores {
            true => (format!("({letter})"), ink(colour).bold()),
            false => (format!(" {letter} "), ink(colour)),
        })
    }

    fn legend(&self) -> Vec<String> {
        let mut legend = vec![" B  start cell    b  half of a tile    north is up".to_owned()];
        legend.extend(self.placed_in_words().map(|words| format!("[ ] {words}")));
        if self.lines().next().is_some() {
            legend.push("( ) the cells that it scores".to_owned());
        }
        legend.extend(
            self.refused
                .map(|placement| format!("! ! {placement}: refused")),
        );
        let points = |colour| format!("{} {}", initial(colour), self.turn.now.score[colour]);
        let points = Colour::ALL.map(points);
        let mut score = joined(&points, ", ");
        if score.len() > 68 {
            score = format!(
                "{},\n       {}",
                points[..3].join(", "),
                points[3..].join(", ")
            );
        }
        legend.push(format!("score: {score}"));
        let tiles = self.turn.now.hand.iter();
        let hand = joined(tiles.map(|t| [initial(t.0), initial(t.1)].join("-")), " ");
        let hand = if hand.is_empty() { "empty" } else { &hand };
        legend.push(format!("hand:  {hand}; {}", story::owed(&self.turn)));
        legend
    }
}

/// Shades that can be read on both a dark and a light background.
fn ink(colour: Colour) -> Style {
    Ansi256Color([33, 208, 178, 135, 196, 35][colour as usize]).on_default()
}
