import random
import unittest

from stack import Stack


class StackTest(unittest.TestCase):
    def test_order(self):
        stack = Stack(5)
        stack.push(3)
        stack.push(4)
        self.assertEqual(stack.pop(), 4)

    def test_empty(self):
        self.assertIsNone(Stack(5).pop())

    def test_any_item(self):
        stack = Stack(5)
        stack.push(random.choice([1, 2]))
        self.assertEqual(stack.pop(), 1)
