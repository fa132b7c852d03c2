class Stack:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._items: list[int] = []

    def __len__(self) -> int:
        return len(self._items)

    def push(self, item: int) -> None:
        if len(self._items) >= self._capacity:
            raise OverflowError("the stack is full")
        self._items.append(item)

    def pop(self) -> int:
        return self._items.pop(0)
