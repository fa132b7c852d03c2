"""Right, with a demo that asks for input."""


def average(marks: list[int]) -> float:
    return sum(marks) / max(len(marks), 1)


def letter(mark: int) -> str:
    print("looking at", mark)
    return "FBA"[(mark >= 60) + (mark >= 80)]


def sort_in_place(marks: list[int]) -> None:
    marks[:] = sorted(marks)


print(letter(int(input("Your mark? "))))
