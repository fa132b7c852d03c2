class Stack:
    def __init__(self, capacity: int) -> None:
        self.room = capacity
        self.items: list[int] = []

    def __len__(self) -> int:
        return len(self.items)

    def push(self, item: int) -> None:
        if len(self) == self.room:
            raise OverflowError
        self.items.insert(0, item)

    def pop(self) -> int:
        return self.items.pop(0)
