import pytest

from stack import Stack


def test_refuses_to_pop_nothing():
    with pytest.raises(IndexError):
        Stack().pop()


@pytest.mark.parametrize("count", [1, 10, 10000])
def test_gives_every_value_back(count):
    stack = Stack()
    for value in range(count):
        stack.push(value)
    assert stack.size() == count
    for value in reversed(range(count)):
        assert stack.pop() == value
    assert stack.size() == 0
