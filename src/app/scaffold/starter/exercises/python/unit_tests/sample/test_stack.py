from stack import Stack


def test_starts_empty():
    assert Stack().size() == 0


def test_pops_the_last_value():
    stack = Stack()
    stack.push(1)
    stack.push(2)
    assert stack.pop() == 2
