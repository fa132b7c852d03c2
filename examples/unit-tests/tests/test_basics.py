from stack import Stack


def test_a_new_stack_is_empty():
    assert len(Stack(3)) == 0


def test_the_last_in_is_the_first_out():
    stack = Stack(3)
    stack.push(1)
    stack.push(2)
    assert [stack.pop(), stack.pop()] == [2, 1]
