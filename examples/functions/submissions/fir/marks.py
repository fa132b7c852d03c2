"""Forgets the empty list, and the edge of an A."""


def average(marks: list[int]) -> float:
    total = sum(marks)
    return total / len(marks)


def letter(mark: int) -> str:
    if mark > 80:
        return "A"
    if mark >= 60:
        return "B"
    return "F"


def sort_in_place(marks: list[int]) -> None:
    marks.sort()
