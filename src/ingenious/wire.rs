//! The `<turn>` document and its `<results>`.

use super::board::PLAYERS;
use super::decisions::RIGHT;
use super::pieces::Step;
use super::rules::{Breach, OPENING};
use super::{Board, Cell, Colour, Fault, Placement, Score, Setup, Tile};
use crate::xml::{Element, Flaw, MAX_NUMBER};

pub(super) const ROOT: &str = "turn";

/// The most tiles in a hand.
pub(super) const FULL_HAND: usize = 6;

/// The attributes of `<score>`, in their canonical order.
const SCORES: [(&str, Colour); 6] = [
    ("orange", Colour::Orange),
    ("red", Colour::Red),
    ("green", Colour::Green),
    ("yellow", Colour::Yellow),
    ("purple", Colour::Purple),
    ("blue", Colour::Blue),
];

/// What a `<turn>` says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Input {
    pub setup: Setup,
    pub actions: Vec<Placement>,
}

impl Input {
    pub fn read(root: &Element) -> Result<Self, Flaw> {
        root.only_attributes(&[])?;
        let [board, player, administrator, actions] =
            root.sequence(["board", "player", "administrator", "actions"])?;
        let (board, bad_opening) = read_board(board)?;
        let (score, hand) = read_player(player)?;
        administrator.only_attributes(&[])?;
        let administrator = read_each(administrator.only_children(&["tile"])?, read_tile)?;
        actions.only_attributes(&[])?;
        let actions = read_each(actions.actions(&["placement"])?, read_placement)?;
        // Last, since a document with any other flaw is invalid even without the ruling.
        if let Some(flaw) = bad_opening {
            return Err(flaw.only_under(&OPENING));
        }
        let setup = Setup {
            board,
            score,
            hand,
            administrator,
        };
        Ok(Self { setup, actions })
    }

    pub fn element(&self) -> Element {
        let Self { setup, actions } = self;
        let score = SCORES
            .iter()
            .fold(Element::new("score"), |score, &(name, colour)| {
                score.with(name, setup.score[colour])
            });
        Element::new(ROOT).with_children([
            Element::new("board")
                .with("players", setup.board.players())
                .with_children(setup.board.placements().iter().map(write_placement)),
            Element::new("player")
                .with_children([score])
                .with_children(setup.hand.iter().map(write_tile)),
            Element::new("administrator").with_children(setup.administrator.iter().map(write_tile)),
            Element::new("actions").with_children(actions.iter().map(write_placement)),
        ])
    }
}

fn read_each<T>(
    elements: &[Element],
    read: fn(&Element) -> Result<T, Flaw>,
) -> Result<Vec<T>, Flaw> {
    elements.iter().map(read).collect()
}

/// Replays the board. The first tile that breaks only the opening rule comes back beside it.
fn read_board(element: &Element) -> Result<(Board, Option<Flaw>), Flaw> {
    element.only_attributes(&["players"])?;
    let allowed = *PLAYERS.start() as u32..=*PLAYERS.end() as u32;
    let players = element.value("players")?.number(allowed)?;
    let mut board = Board::new(players as usize).map_err(|e| element.flaw(e.to_string()))?;
    let mut bad_opening = None;
    for child in element.only_children(&["placement"])? {
        let flaw = |breach: Breach| {
            let rule = breach.rule().name();
            child
                .flaw(format!("this tile of the board breaks {rule}: {breach}"))
                .hint("the board's tiles are laid in order, and only <actions> may break a rule")
        };
        let halves = RIGHT.fit(&board, read_placement(child)?).map_err(flaw)?;
        if !board.opening_allows(halves.map(|(hex, _)| hex)) {
            bad_opening.get_or_insert_with(|| flaw(Breach::Opening));
        }
        board.put(halves);
    }
    Ok((board, bad_opening))
}

fn read_player(player: &Element) -> Result<(Score, Vec<Tile>), Flaw> {
    let hint = "<player> holds one <score>, then one to six of <tile>";
    let misplaced = |at: &Element, cause: &str| Err(at.flaw(cause).hint(hint));
    player.only_attributes(&[])?;
    let Some((score, tiles)) = player.only_children(&["score", "tile"])?.split_first() else {
        return misplaced(player, "<player> lacks <score>");
    };
    if score.name() != "score" {
        return misplaced(score, "expected <score> here, not <tile>");
    }
    let score = read_score(score)?;
    if let Some(second) = tiles.iter().find(|tile| tile.name() == "score") {
        return misplaced(second, "one <score> too many");
    }
    match tiles.get(FULL_HAND) {
        Some(extra) => misplaced(extra, "the hand has more than six tiles"),
        None if tiles.is_empty() => misplaced(player, "the hand has no tile"),
        None => Ok((score, read_each(tiles, read_tile)?)),
    }
}

fn read_score(element: &Element) -> Result<Score, Flaw> {
    element.leaf(&SCORES.map(|(name, _)| name))?;
    let mut score = Score::default();
    for (name, colour) in SCORES {
        score[colour] = element.value(name)?.number(0..=MAX_NUMBER)?;
    }
    Ok(score)
}

fn read_colours(element: &Element) -> Result<Tile, Flaw> {
    let choices = Colour::ALL.map(|colour| (colour.name(), colour));
    let colour = |name| element.value(name)?.keyword(&choices);
    Ok(Tile(colour("c0")?, colour("c1")?))
}

fn read_tile(element: &Element) -> Result<Tile, Flaw> {
    element.leaf(&["c0", "c1"])?;
    read_colours(element)
}

fn read_placement(element: &Element) -> Result<Placement, Flaw> {
    element.leaf(&["c0", "d0", "a0", "c1", "d1", "a1"])?;
    let number = |name| element.value(name)?.number(0..=MAX_NUMBER);
    let cell = |ring, position| Ok(Cell::new(number(ring)?, number(position)?));
    Ok(Placement {
        tile: read_colours(element)?,
        cells: [cell("d0", "a0")?, cell("d1", "a1")?],
    })
}

fn write_tile(tile: &Tile) -> Element {
    Element::new("tile").with("c0", tile.0).with("c1", tile.1)
}

fn write_placement(&Placement { tile, cells }: &Placement) -> Element {
    Element::new("placement")
        .with("c0", tile.0)
        .with("d0", cells[0].ring)
        .with("a0", cells[0].position)
        .with("c1", tile.1)
        .with("d1", cells[1].ring)
        .with("a1", cells[1].position)
}

pub(super) fn results(steps: &[Step]) -> Element {
    Element::results(steps.iter().map(write_step))
}

fn write_step(step: &Step) -> Element {
    match step {
        Ok(Some(tile)) => write_tile(tile),
        Ok(None) => Element::new("false"),
        Err(fault) => Element::new("bad").with("reason", fault),
    }
}

pub(super) fn read_step(step: &Element) -> Result<Step, Flaw> {
    match step.name() {
        "tile" => Ok(Ok(Some(read_tile(step)?))),
        "false" => step.leaf(&[]).map(|()| Ok(None)),
        "bad" => {
            step.leaf(&["reason"])?;
            Ok(Err(Fault::new(step.value("reason")?.text())))
        }
        _ => Err(step.unexpected("in <results>", &["tile", "false", "bad"])),
    }
}

/// The steps of an answer. Steps after `<bad>` break a rule, so they are wrong and not malformed.
pub(super) fn read_results(results: &Element) -> Result<Vec<Element>, Flaw> {
    let canonical = |step| Ok(write_step(&read_step(step)?));
    results.children.iter().map(canonical).collect()
}

/// A step without what is never compared: the way round of a tile, the reason for a fault.
pub(super) fn meaning(step: &Element) -> Option<Element> {
    match read_step(step).ok()? {
        Ok(drawn) => drawn.map(|tile| write_tile(&tile.min(tile.flipped()))),
        Err(_) => Some(Element::new("bad")),
    }
}
