import pytest
from stack import Stack


def test_zero_is_an_item():
    stack = Stack(2)
    stack.push(5)
    stack.push(0)
    assert stack.pop() == 0


def test_one_is_the_limit():
    stack = Stack(1)
    stack.push(1)
    with pytest.raises(OverflowError):
        stack.push(2)
