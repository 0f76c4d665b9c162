class Stack:
    def push(self, value: int) -> None:
        raise NotImplementedError

    def pop(self) -> int:
        raise NotImplementedError

    def size(self) -> int:
        raise NotImplementedError
