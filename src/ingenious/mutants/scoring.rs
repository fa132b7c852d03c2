//! Mistakes about points and bonuses.

use crate::ingenious::decisions::Overrides;
use crate::ingenious::hex::Hex;
use crate::ingenious::rules::{BONUS, BONUS_ONCE, SCORE};
use crate::ingenious::scoring::{BONUS_AT, Line, Scoring};
use crate::ingenious::{Board, Colour, Setup};
use crate::mutant::{Mutant, mutants};

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "neighbours-colour" breaks SCORE,
    "each line scored in the colour of the neighbouring cell, not of the tile's own half" {
        line: |rest, board, (from, own), direction| {
            rest.line(board, (from, board.at(from + direction).unwrap_or(own)), direction)
        },
    }
    "short-of-the-rim" breaks SCORE, "a scoring line stopped one cell short of the rim" {
        counts: |rest, board, hex, colour| {
            hex.ring() < board.rim() && rest.counts(board, hex, colour)
        },
    }
    "start-cells-do-not-score" breaks SCORE, "start cells scored nothing" {
        counts: |rest, board, hex, colour| {
            !board.starts().contains(&hex) && rest.counts(board, hex, colour)
        },
    }
    "start-colours-mirrored" breaks SCORE, "the colours of the start cells ran anticlockwise" {
        set_up: |rest, given| {
            let setup = rest.set_up(given);
            let mut starts = setup.board.starts();
            starts[1..].reverse();
            Setup { board: setup.board.with_starts_moved(starts), ..setup }
        },
    }
    "counts-itself" breaks SCORE, "each half of a tile scored a point for itself" {
        lines: |rest, board, halves| {
            let itself = |(from, colour)| Line { from, direction: Hex::CENTRE, length: 1, colour };
            rest.lines(board, halves).into_iter().chain(halves.map(itself)).collect()
        },
    }
    "six-directions" breaks SCORE, "a half also scored along the line through the other half" {
        looks_along: |_, _, _, _| true,
    }
    "neighbours-only" breaks SCORE, "only the first cell of each line scored" {
        length: |rest, board, half, direction| rest.length(board, half, direction).min(1),
    }
    "jumps-gaps" breaks SCORE, "a scoring line carried on past empty cells" {
        jumps: |rest, board, hex, colour| {
            board.contains(hex) && board.at(hex).is_none() || rest.jumps(board, hex, colour)
        },
    }
    "jumps-colours" breaks SCORE, "a scoring line carried on past cells of other colours" {
        jumps: |rest, board, hex, colour| {
            board.at(hex).is_some_and(|other| other != colour) || rest.jumps(board, hex, colour)
        },
    }
    "first-half-scores" breaks SCORE, "only the first half of a tile scored" {
        lines: |rest, board, halves| {
            let lines = rest.lines(board, halves).into_iter();
            lines.filter(|line| line.from == halves[0].0).collect()
        },
    }
    "double-scores-once" breaks SCORE,
    "the second half of a one-colour tile replaced the points of the first" {
        lines: |rest, board, [first, second]| {
            let lines = rest.lines(board, [first, second]).into_iter();
            lines.filter(|line| first.1 != second.1 || line.from == second.0).collect()
        },
    }
    "longest-line-only" breaks SCORE, "only the longest line of each colour scored" {
        new_score: |_, before, lines| {
            before.plus(Colour::ALL.into_iter().filter_map(|colour| {
                lines.iter().filter(|line| line.colour == colour).map(Line::points).max()
            }))
        },
    }
    "board-scores-too" breaks SCORE, "the tiles in `<board>` were added to the player's score" {
        set_up: |rest, given| {
            let mut setup = rest.set_up(given);
            let mut board = Board::with_starts(setup.board.players(), setup.board.starts());
            for halves in setup.board.tiles() {
                setup.score = rest.new_score(setup.score, &rest.lines(&board, halves));
                board.put(halves);
            }
            setup
        },
    }
    "laid-as-held" breaks SCORE,
    "a tile were laid the way round that the hand has it, whatever the placement says" {
        as_laid: |_, now, mut placement| {
            if !now.hand.contains(&placement.tile) && now.hand.contains(&placement.tile.flipped()) {
                placement.tile = placement.tile.flipped();
            }
            placement
        },
    }

    "no-bonus" breaks BONUS, "reaching 18 earned nothing" {
        earns_bonus: |_, _, _| false,
    }
    "bonus-above-18" breaks BONUS, "a bonus needed more than 18 points" {
        earns_bonus: |_, Scoring { before, after, .. }, colour| {
            before[colour] <= BONUS_AT && after[colour] > BONUS_AT
        },
    }
    "bonus-at-exactly-18" breaks BONUS, "a colour that jumps past 18 earned no bonus" {
        earns_bonus: |_, Scoring { before, after, .. }, colour| {
            before[colour] < BONUS_AT && after[colour] == BONUS_AT
        },
    }
    "one-bonus-a-tile" breaks BONUS, "two colours that reach 18 together earned only one bonus" {
        bonuses: |rest, scoring| rest.bonuses(scoring).min(1),
    }
    "bonus-for-each-half" breaks BONUS, "a one-colour tile that reaches 18 earned two bonuses" {
        bonuses: |rest, scoring| {
            let [(_, first), (_, second)] = scoring.halves;
            rest.bonuses(scoring) + usize::from(first == second && rest.earns_bonus(scoring, first))
        },
    }
    "no-chains" breaks BONUS, "a bonus placement could not earn another bonus" {
        owed_after: |rest, now, bonuses| {
            rest.owed_after(now, if now.scorings.is_empty() { bonuses } else { 0 })
        },
    }
    "owed-is-overwritten" breaks BONUS,
    "a new bonus replaced what was still owed instead of adding to it" {
        owed_after: |rest, now, bonuses| {
            let (still_owed, in_all) = (rest.owed_after(now, 0), rest.owed_after(now, bonuses));
            if in_all > still_owed { in_all - still_owed } else { in_all }
        },
    }

    "bonus-again" breaks BONUS_ONCE, "any points in a colour at 18 or more earned a bonus" {
        earns_bonus: |rest, scoring, colour| {
            let (before, after) = (scoring.before[colour], scoring.after[colour]);
            before >= BONUS_AT && after > before || rest.earns_bonus(scoring, colour)
        },
    }
    "bonus-again-from-18" breaks BONUS_ONCE, "a colour at exactly 18 could earn a second bonus" {
        earns_bonus: |rest, scoring, colour| {
            let (before, after) = (scoring.before[colour], scoring.after[colour]);
            before == BONUS_AT && after > before || rest.earns_bonus(scoring, colour)
        },
    }
    "bonus-while-at-18" breaks BONUS_ONCE,
    "placing a colour that has 18 or more earned a bonus, even without points" {
        earns_bonus: |rest, scoring, colour| {
            let is_placed = scoring.halves.iter().any(|half| half.1 == colour);
            is_placed && scoring.before[colour] >= BONUS_AT || rest.earns_bonus(scoring, colour)
        },
    }
};
