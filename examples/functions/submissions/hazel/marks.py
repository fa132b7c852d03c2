"""Forgets the empty list, and sorts a copy."""


def average(marks: list[int]) -> float:
    count = len(marks)
    return sum(marks) / count


def letter(mark: int) -> str:
    if mark < 60:
        return "F"
    return "B" if mark < 80 else "A"


def sort_in_place(marks: list[int]) -> None:
    marks[:].sort()
