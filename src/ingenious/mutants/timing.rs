//! Mistakes of when: a check made too early or too late, on an old state, or only once.

use crate::ingenious::decisions::{Check, Overrides};
use crate::ingenious::hex::Hex;
use crate::ingenious::pieces::Step;
use crate::ingenious::position::Position;
use crate::ingenious::rules::*;
use crate::ingenious::scoring::{BONUS_AT, Scoring};
use crate::ingenious::wire::FULL_HAND;
use crate::ingenious::{Cell, Placement};
use crate::mutant::{Mutant, mutants};

/// Whether the last placement earned no bonus, so that any still owed is an earlier one's.
fn owes_an_old_bonus(now: &Position) -> bool {
    let last = now.scorings.last();
    last.is_some_and(|last| last.bonuses().next().is_none())
}

/// The answer of a program that refuses a flawed action as it reads it, before it plays any.
fn refused_on_reading(
    steps: Vec<Step>,
    actions: &[Placement],
    flaw: impl Fn(Placement) -> Option<Breach>,
) -> Vec<Step> {
    let breach = actions.iter().copied().find_map(flaw);
    breach.map_or(steps, |breach| vec![Err(breach.fault())])
}

fn off_board(placement: Placement, is_off: impl Fn(&Cell) -> bool) -> Option<Breach> {
    placement
        .cells
        .into_iter()
        .find(is_off)
        .map(Breach::OffBoard)
}

pub(super) static MUTANTS: &[Mutant<Overrides>] = mutants! {
    "joined-checked-once" breaks JOINED, "the halves of a bonus placement could lie apart" {
        test_in_turn: |rest, now, check, halves| match check {
            Check::Joined if now.has_placed() => Ok(()),
            _ => rest.test_in_turn(now, check, halves),
        },
    }
    "free-checked-once" breaks FREE, "a bonus placement could cover coloured cells" {
        test_in_turn: |rest, now, check, halves| match check {
            Check::Free if now.has_placed() => Ok(()),
            _ => rest.test_in_turn(now, check, halves),
        },
    }
    "free-on-the-old-board" breaks FREE, "a cell only had to be empty when the turn began" {
        test_in_turn: |rest, now, check, halves| match check {
            Check::Free => rest.test(&now.first_board(), check, halves),
            _ => rest.test_in_turn(now, check, halves),
        },
    }
    "touching-checked-once" breaks TOUCHING, "a bonus placement did not have to touch anything" {
        test_in_turn: |rest, now, check, halves| match check {
            Check::Touching if now.has_placed() => Ok(()),
            _ => rest.test_in_turn(now, check, halves),
        },
    }
    "touching-on-the-old-board" breaks TOUCHING,
    "touching a tile that was placed in this turn were not enough" {
        test_in_turn: |rest, now, check, halves| match check {
            Check::Touching => rest.test(&now.first_board(), check, halves),
            _ => rest.test_in_turn(now, check, halves),
        },
    }

    "pays-for-itself" breaks OWED,
    "a placement that is not owed were paid for by the bonus that it earns itself" {
        may_place: |rest, now, placement| {
            let earns = |halves| rest.bonuses(&rest.scoring(now, halves)) > 0;
            rest.may_place(now, placement) || rest.admit(now, placement).is_ok_and(earns)
        },
        owed_after: |rest, now, bonuses| {
            rest.owed_after(now, bonuses).saturating_sub(usize::from(now.owed == 0))
        },
    }

    "hand-checked-once" breaks IN_HAND, "only a turn's first tile had to be in the hand" {
        holds: |rest, now, tile| now.has_placed() || rest.holds(now, tile),
    }
    "draws-all-at-once" breaks IN_HAND,
    "the first placement put all the administrator's tiles in the hand" {
        holds: |rest, now, tile| {
            let is_to_come = now.administrator.iter().any(|next| next.matches(tile));
            now.has_placed() && is_to_come || rest.holds(now, tile)
        },
    }

    "scores-on-the-old-board" breaks SCORE,
    "the tiles placed earlier in this turn were not part of any line" {
        lines_in_turn: |rest, now, halves| rest.lines(&now.first_board(), halves),
    }
    "scores-half-by-half" breaks SCORE,
    "the first half were laid before the second is scored, and counted in its lines" {
        lines: |rest, board, [first, second]| {
            let mut lines = rest.lines(board, [first, second]);
            let back = first.0 - second.0;
            if first.0.is_next_to(second.0) && !rest.looks_along(back, second.0, first.0) {
                lines.extend(Some(rest.line(board, second, back)).filter(|line| line.length > 0));
            }
            lines
        },
    }
    "points-do-not-add-up" breaks SCORE,
    "each placement's points were added to the score that the turn began with" {
        scoring: |rest, now, halves| {
            let scoring = rest.scoring(now, halves);
            Scoring { after: rest.new_score(now.first_score, &scoring.lines), ..scoring }
        },
    }

    "owes-no-more-than-it-holds" breaks BONUS,
    "no more could be owed than the hand has tiles, though more will be drawn" {
        owed_after: |rest, now, bonuses| {
            let to_draw = usize::from(!now.administrator.is_empty());
            rest.owed_after(now, bonuses).min(now.hand.len() + to_draw)
        },
    }
    "owed-limited-before-the-draw" breaks BONUS,
    "no more could be owed than the hand has tiles before the draw" {
        owed_after: |rest, now, bonuses| rest.owed_after(now, bonuses).min(now.hand.len()),
    }

    "bonus-against-the-old-score" breaks BONUS_ONCE,
    "a colour that was under 18 when the turn began earned its bonus again each time it scores" {
        scoring: |rest, now, halves| {
            let mut scoring = rest.scoring(now, halves);
            for line in &scoring.lines {
                scoring.before[line.colour] = now.first_score[line.colour];
            }
            scoring
        },
    }
    "bonus-once-a-turn" breaks BONUS_ONCE,
    "a colour at 18 or more earned a bonus again, once in each turn" {
        scoring: |rest, now, halves| {
            let mut scoring = rest.scoring(now, halves);
            for colour in scoring.lines.iter().map(|line| line.colour) {
                if scoring.before[colour] == now.first_score[colour] {
                    scoring.before[colour] = scoring.before[colour].min(BONUS_AT - 1);
                }
            }
            scoring
        },
    }

    "draws-once-a-turn" breaks DRAW, "a bonus placement got no tile in return" {
        hand_out: |rest, now| if now.scorings.len() > 1 { None } else { rest.hand_out(now) },
    }
    "full-hand-draws-nothing" breaks DRAW,
    "a player who had six tiles before the placement got none in return" {
        hand_out: |rest, now| if now.hand.len() + 1 == FULL_HAND { None } else { rest.hand_out(now) },
    }
    "last-tile-withheld" breaks DRAW, "the administrator's last tile were answered with `<false/>`" {
        hand_out: |rest, now| rest.hand_out(now).filter(|_| !now.administrator.is_empty()),
    }
    "drawn-tile-comes-late" breaks DRAW,
    "a drawn tile joined the hand only after the next placement" {
        holds: |rest, now, tile| {
            let copies = now.hand.iter().filter(|held| held.matches(tile)).count();
            let is_on_its_way = copies == 1 && now.last_drawn.is_some_and(|it| it.matches(tile));
            !is_on_its_way && rest.holds(now, tile)
        },
    }

    "last-tile-ends-the-turn" breaks NO_TILES_LEFT,
    "nothing more were owed once the administrator has handed out its last tile" {
        owed_after: |rest, now, bonuses| {
            if now.administrator.len() <= 1 { 0 } else { rest.owed_after(now, bonuses) }
        },
    }

    "excused-before-the-draw" breaks MUST_PLACE,
    "a hand that is empty until the draw excused the player" {
        is_excused: |rest, now| now.hand.len() == 1 && now.last_drawn.is_some() || rest.is_excused(now),
    }
    "only-the-last-bonus-binds" breaks MUST_PLACE,
    "a player could stop after any placement that earns no bonus itself" {
        may_stop: |rest, now| owes_an_old_bonus(now) || rest.may_stop(now),
    }

    "excuse-checked-once" breaks EXCUSED,
    "a player were excused only right after earning a bonus, not between two that are owed" {
        is_excused: |rest, now| !owes_an_old_bonus(now) && rest.is_excused(now),
    }

    "position-refused-on-reading" breaks FIRST_FAULT,
    "a position past the end of its ring were refused before any placement is made" {
        report: |rest, now, actions, steps| {
            let is_off = |cell: &Cell| cell.position >= cell.ring.saturating_mul(6).max(1);
            refused_on_reading(rest.report(now, actions, steps), actions, |it| off_board(it, is_off))
        },
    }
    "ring-refused-on-reading" breaks FIRST_FAULT,
    "a ring beyond the rim were refused before any placement is made" {
        report: |rest, now, actions, steps| {
            let is_off = |cell: &Cell| cell.ring > now.board.rim();
            refused_on_reading(rest.report(now, actions, steps), actions, |it| off_board(it, is_off))
        },
    }
    "gap-refused-on-reading" breaks FIRST_FAULT,
    "halves that lie apart were refused before any placement is made" {
        report: |rest, now, actions, steps| {
            refused_on_reading(rest.report(now, actions, steps), actions, |placement| {
                let [first, second] = placement.cells.map(|it| Hex::of(it, now.board.rim()));
                (!first?.is_next_to(second?)).then_some(Breach::Apart)
            })
        },
    }
    "covering-refused-on-reading" breaks FIRST_FAULT,
    "a cell that is coloured when the turn begins were refused before any placement is made" {
        report: |rest, now, actions, steps| {
            let board = now.first_board();
            refused_on_reading(rest.report(now, actions, steps), actions, |placement| {
                let [first, second] = placement.cells.map(|it| Hex::of(it, board.rim()));
                rest.taken(&board, [first?, second?]).map(|hex| Breach::Taken(hex.cell()))
            })
        },
    }
    "stop-judged-early" breaks FIRST_FAULT,
    "the last placement got no tile when the player stops too soon after it" {
        report: |rest, now, actions, steps| {
            let mut steps = rest.report(now, actions, steps);
            if now.scorings.len() == actions.len() && matches!(steps[..], [.., Ok(_), Err(_)]) {
                _ = steps.remove(steps.len() - 2);
            }
            steps
        },
    }
    "stop-judged-after-a-fault" breaks FIRST_FAULT,
    "a refused placement were still owed at the end, for a second `<bad>`" {
        report: |rest, now, actions, steps| {
            let mut steps = rest.report(now, actions, steps);
            let was_refused = now.scorings.len() < actions.len() && steps.iter().any(Step::is_err);
            if was_refused && !rest.may_stop(now) {
                steps.push(Err(Breach::StillOwed.fault()));
            }
            steps
        },
    }
};
