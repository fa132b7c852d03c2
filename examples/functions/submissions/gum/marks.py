"""Misses the edge of an A, and sorts a copy."""


def average(marks: list[int]) -> float:
    if not marks:
        return 0
    return sum(marks) / len(marks)


def letter(mark: int) -> str:
    if mark < 60:
        return "F"
    return "B" if mark <= 80 else "A"


def sort_in_place(marks: list[int]) -> None:
    marks = sorted(marks)
