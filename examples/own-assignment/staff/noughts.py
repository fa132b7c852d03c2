"""The staff's solution, with a switch for each mutant that contract.toml sets by `env`."""

import json
import os
import sys
from collections.abc import Callable, Iterator

Board = list[str]
Line = list[tuple[int, int]]

ROWS: list[Line] = [[(row, column) for column in range(3)] for row in range(3)]
COLUMNS: list[Line] = [[(row, column) for row in range(3)] for column in range(3)]
DIAGONALS: list[Line] = [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]


def winner(board: Board, lines: list[Line]) -> str | None:
    for line in lines:
        marks = {board[row][column] for row, column in line}
        if marks in ({"x"}, {"o"}):
            return marks.pop()
    return None


def free_cells(board: Board) -> Line:
    return [cell for row in ROWS for cell in row if board[cell[0]][cell[1]] == "."]


def winning_lines() -> list[Line]:
    columns = [] if os.environ.get("BUG_COLUMNS") else COLUMNS
    match os.environ.get("BUG_DIAGONALS"):
        case "none":
            return ROWS + columns
        case "one":
            return ROWS + columns + DIAGONALS[:1]
    return ROWS + columns + DIAGONALS


def judge(board: Board) -> dict[str, object]:
    won = winner(board, winning_lines())
    return {"winner": won, "moves": [] if won else free_cells(board)}


def boards(text: str) -> Iterator[Board]:
    while text := text.lstrip():
        board, end = json.JSONDecoder().raw_decode(text)
        if [len(row) for row in board] != [3, 3, 3] or set("".join(board)) - set("xo."):
            sys.exit("a board is three rows of three characters: x, o or .")
        yield board
        text = text[end:]


def serve(answer: Callable[[Board], object]) -> None:
    for board in boards(sys.stdin.read()):
        print(json.dumps(answer(board)))


if __name__ == "__main__":
    serve(judge)
