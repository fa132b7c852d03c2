//! Finding the cells that a wish stands for, legal or just not.

use super::plan::{Paint, Region, Slip, Spot};
use crate::ingenious::decisions::RIGHT;
use crate::ingenious::hex::{DIRECTIONS, Hex};
use crate::ingenious::wire::Input;
use crate::ingenious::{Board, Cell, Colour, Placement, ReferenceTurn, Tile, Turn};
use crate::xml::MAX_NUMBER;

/// Adds a tile to the board, if there is room.
pub(super) fn grow(board: &mut Board, spot: Spot) {
    if let Some(placement) = choose(board, spot, &[]) {
        board.place(placement).expect("the spot is legal");
    }
}

/// Lays tiles wherever they fit but on the place that is wished for, and leaves out the last.
pub(super) fn fill(board: &mut Board, gap: Spot) {
    let pairs = region(board, gap).into_iter();
    let mut pairs = pairs.flat_map(|hex| pairs_at(hex, gap.bend + gap.heading));
    let gap = pairs.find(|pair| pair.iter().all(|&hex| is_free(board, hex)));
    let is_open =
        |board: &Board, hex| is_free(board, hex) && gap.is_none_or(|it| !it.contains(&hex));
    let (mut full, mut laid) = (board.clone(), Vec::new());
    loop {
        let before = laid.len();
        for pair in Vec::from_iter(full.legal_pairs()) {
            if pair.iter().all(|&hex| is_open(&full, hex)) {
                let halves = pair.map(|hex| (hex, Colour::ALL[laid.len() % 6]));
                full.put(halves);
                laid.push(halves);
            }
        }
        if laid.len() == before {
            break;
        }
    }
    laid.pop();
    laid.into_iter().for_each(|halves| board.put(halves));
}

/// The legal placement nearest to the wish, if there is any. `used` are this turn's colours.
pub(super) fn choose(board: &Board, spot: Spot, used: &[Colour]) -> Option<Placement> {
    let is_legal = |&[first, second]: &[Hex; 2]| {
        is_free(board, first) && is_free(board, second) && is_in_touch(board, [first, second])
    };
    let preferred = region(board, spot)
        .into_iter()
        .find_map(|hex| pairs_at(hex, spot.bend).find(is_legal));
    let pair = preferred
        .or_else(|| from_anchor(board, spot).find(is_legal))
        .or_else(|| all_pairs(board, spot).find(is_legal))?;
    let first = paint(board, pair[0], spot.paints[0], spot.heading, used);
    let used = [used, &[first]].concat();
    let second = paint(board, pair[1], spot.paints[1], spot.heading + 3, &used);
    let mut placement = Placement {
        tile: Tile(first, second),
        cells: pair.map(Hex::cell),
    };
    if spot.backwards {
        placement.tile = placement.tile.flipped();
        placement.cells.reverse();
    }
    Some(placement)
}

fn is_free(board: &Board, hex: Hex) -> bool {
    board.contains(hex) && board.at(hex).is_none()
}

fn is_in_touch(board: &Board, pair: [Hex; 2]) -> bool {
    board.touches(pair) && board.opening_allows(pair)
}

/// The six directions, starting with the one at `first`.
fn directions(first: usize) -> impl Iterator<Item = Hex> {
    (first..first + 6).map(|index| DIRECTIONS[index % 6])
}

fn pairs_at(hex: Hex, first: usize) -> impl Iterator<Item = [Hex; 2]> {
    directions(first).map(move |direction| [hex, hex + direction])
}

/// Every cell with each of its neighbours, starting from where the wish says.
fn all_pairs(board: &Board, spot: Spot) -> impl Iterator<Item = [Hex; 2]> {
    let mut cells: Vec<_> = Hex::within(board.rim()).collect();
    let first = spot.anchor % cells.len();
    cells.rotate_left(first);
    cells
        .into_iter()
        .flat_map(move |hex| pairs_at(hex, spot.bend))
}

/// The cells of the part of the board that is wished for, starting from where the wish says.
fn region(board: &Board, spot: Spot) -> Vec<Hex> {
    let rim = board.rim();
    let locate = |ring, position| Hex::of(Cell::new(ring, position), rim);
    let is_junction = |hex: &Hex| {
        let mut colours = hex.neighbours().filter_map(|next| board.at(next));
        colours
            .next()
            .is_some_and(|one| colours.any(|other| other != one))
    };
    let mut cells: Vec<_> = match spot.region {
        Region::Anywhere => Vec::new(),
        Region::Centre => vec![Hex::CENTRE],
        Region::Rim => (0..6 * rim).filter_map(|a| locate(rim, a)).collect(),
        Region::Seam => (1..=rim).filter_map(|d| locate(d, 6 * d - 1)).collect(),
        Region::Junction => {
            let newest = board.tiles().rev().take(4).flatten();
            newest
                .flat_map(|half| half.0.neighbours())
                .filter(is_junction)
                .collect()
        }
    };
    let first = spot.anchor % cells.len().max(1);
    cells.rotate_left(first);
    cells
}

/// Pairs that begin at the end of a run of coloured cells, which is how long lines come about.
fn from_anchor(board: &Board, spot: Spot) -> impl Iterator<Item = [Hex; 2]> {
    let anchors: Vec<_> = match board.is_opening() {
        true => board.unclaimed_starts().to_vec(),
        false => {
            let tiles = board.tiles().flatten().map(|(hex, _)| hex);
            board.starts().into_iter().chain(tiles).collect()
        }
    };
    let anchor = anchors[anchors.len() - 1 - spot.anchor % anchors.len()];
    let inwards = (0..6).min_by_key(|&index| (anchor + DIRECTIONS[index]).ring());
    let heading = inwards.unwrap_or(0) + spot.heading;
    (heading..heading + 6).flat_map(move |heading| {
        let mut ray = anchor.ray(DIRECTIONS[heading % 6]);
        let end = ray.find(|&hex| board.at(hex).is_none()).unwrap_or(anchor);
        pairs_at(end, heading + spot.bend)
    })
}

fn paint(board: &Board, hex: Hex, wish: Paint, heading: usize, used: &[Colour]) -> Colour {
    let around = || directions(heading).filter_map(|way| board.at(hex + way));
    let behind = |is_gap: bool| {
        let mut ways = directions(heading).filter(|&way| board.at(hex + way).is_none() == is_gap);
        ways.find_map(|way| {
            let cells = hex.ray(way).take_while(|&next| board.contains(next));
            let screen = board.at(hex + way);
            cells
                .map(|next| board.at(next))
                .find(|&next| next != screen)?
        })
    };
    let far = || behind(false).or_else(|| behind(true));
    let colour = match wish {
        Paint::Near => None,
        Paint::Fresh => around()
            .chain(Colour::ALL)
            .find(|colour| !used.contains(colour)),
        Paint::Far => far(),
        Paint::Fixed(colour) => Some(colour),
    };
    colour
        .or_else(|| around().next())
        .or_else(far)
        .unwrap_or(Colour::Blue)
}

/// Spoils the action at `index`, if the turn gives the chance.
pub(super) fn commit(slip: Slip, spot: Spot, input: &mut Input, index: usize) {
    let Input { setup, actions } = input;
    let mut turn = ReferenceTurn::new(setup.clone());
    let (earlier, [action, ..]) = actions.split_at_mut(index) else {
        return;
    };
    if earlier.iter().any(|&earlier| turn.place(earlier).is_err()) {
        return;
    }
    let held = action.tile;
    let tiles = match slip {
        Slip::NotHeld => Colour::ALL.map(|colour| Tile(held.0, colour)).to_vec(),
        Slip::NotDrawnYet => turn.now.administrator.iter().copied().collect(),
        Slip::PlacedTwice | Slip::TurnedAndPlacedTwice => {
            earlier.iter().map(|earlier| earlier.tile).collect()
        }
        _ => Vec::new(),
    };
    let tile = tiles
        .into_iter()
        .find(|&tile| !RIGHT.holds(&turn.now, tile));
    action.tile = tile.unwrap_or(held);
    if let Some(mut cells) = wrong_cells(slip, spot, &turn.now.board, action.cells) {
        if spot.backwards {
            cells.reverse();
        }
        action.cells = cells;
    }
}

fn wrong_cells(slip: Slip, spot: Spot, board: &Board, legal: [Cell; 2]) -> Option<[Cell; 2]> {
    let find = |is_wanted: &dyn Fn([Hex; 2]) -> bool| {
        let mut pairs = all_pairs(board, spot).filter(|pair| is_free(board, pair[0]));
        pairs.find(|&pair| is_wanted(pair))
    };
    let onto = |is_wanted: &dyn Fn(Hex) -> bool| {
        find(&|pair| is_wanted(pair[1]) && is_in_touch(board, [pair[0]; 2]))
    };
    let is_start = |hex| board.starts().contains(&hex);
    let [first, Cell { ring, position }] = legal;
    let pair = match slip {
        Slip::NotHeld | Slip::NotDrawnYet | Slip::PlacedTwice | Slip::TurnedAndPlacedTwice => None,
        Slip::PastTheRing => return Some([first, Cell::new(ring, position + (6 * ring).max(1))]),
        Slip::FarAway => return Some([first, Cell::new(MAX_NUMBER, MAX_NUMBER - position)]),
        Slip::OverTheRim => onto(&|hex| !board.contains(hex)),
        Slip::OnATile => onto(&|hex| board.at(hex).is_some() && !is_start(hex)),
        Slip::OnTheLastTile => {
            let last = board.tiles().next_back()?;
            onto(&|hex| last.iter().any(|half| half.0 == hex))
        }
        Slip::OnAStartCell => onto(&is_start),
        Slip::SameCell => onto(&|_| true).map(|[hex, _]| [hex, hex]),
        Slip::Diagonal => {
            let across = |hex| hex + Hex { q: 1, r: 1 };
            let fits = |hex| is_free(board, across(hex)) && is_in_touch(board, [hex, across(hex)]);
            find(&|[hex, _]| fits(hex)).map(|[hex, _]| [hex, across(hex)])
        }
        Slip::Adrift => find(&|pair| is_free(board, pair[1]) && !board.touches(pair)),
        Slip::SharedStart => find(&|pair| {
            let is_by_start = pair[0].neighbours().any(is_start);
            is_free(board, pair[1]) && is_by_start && !board.opening_allows(pair)
        }),
    };
    pair.map(|pair| pair.map(Hex::cell))
}
