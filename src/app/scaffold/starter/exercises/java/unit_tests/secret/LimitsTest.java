import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  @Test
  void refusesToPopNothing() {
    assertThrows(NoSuchElementException.class, () -> new Stack().pop());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 10000})
  void givesEveryValueBack(int count) {
    Stack stack = new Stack();
    for (int value = 0; value < count; value++) stack.push(value);
    assertEquals(count, stack.size());
    for (int value = count - 1; value >= 0; value--) assertEquals(value, stack.pop());
    assertEquals(0, stack.size());
  }
}
