import pytest
from stack import Stack


@pytest.mark.parametrize("capacity", [0, 2])
def test_a_full_stack_takes_no_more(capacity):
    stack = Stack(capacity)
    for _ in range(capacity):
        stack.push(7)
    with pytest.raises(OverflowError):
        stack.push(7)


def test_an_empty_stack_gives_nothing():
    with pytest.raises(IndexError):
        Stack(1).pop()
