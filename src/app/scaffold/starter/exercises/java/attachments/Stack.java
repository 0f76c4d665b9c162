public class Stack {
  public void push(int value) {
    throw new UnsupportedOperationException();
  }

  public int pop() {
    throw new UnsupportedOperationException();
  }

  public int size() {
    throw new UnsupportedOperationException();
  }
}
