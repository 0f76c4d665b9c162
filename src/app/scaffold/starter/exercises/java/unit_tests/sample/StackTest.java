import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class StackTest {
  @Test
  void startsEmpty() {
    assertEquals(0, new Stack().size());
  }

  @Test
  void popsTheLastValue() {
    Stack stack = new Stack();
    stack.push(1);
    stack.push(2);
    assertEquals(2, stack.pop());
  }
}
