"""The staff's solution."""


def average(marks: list[int]) -> float:
    return sum(marks) / len(marks) if marks else 0.0


def letter(mark: int) -> str:
    return "A" if mark >= 80 else "B" if mark >= 60 else "F"


def sort_in_place(marks: list[int]) -> None:
    marks.sort()
