import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;

public class Stack {
  private final List<Integer> values = new ArrayList<>();

  public void push(int value) {
    values.add(value);
  }

  public int pop() {
    if (values.isEmpty()) throw new NoSuchElementException("the stack is empty");
    return values.remove(0);
  }

  public int size() {
    return values.size();
  }
}
