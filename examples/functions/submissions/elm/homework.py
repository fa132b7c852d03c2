"""Forgets the empty list, and misnames a function."""


def average(marks: list[int]) -> float:
    return sum(marks) / len(marks)


def letter(mark: int) -> str:
    if mark >= 80:
        return "A"
    return "B" if mark >= 60 else "F"


def sort_inplace(marks: list[int]) -> None:
    marks.sort()
