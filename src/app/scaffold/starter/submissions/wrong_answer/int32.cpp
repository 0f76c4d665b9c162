// A mistake that the tests must catch: the sum does not fit in 32 bits.
#include <cstdio>

int main() {
  int n;
  std::scanf("%d", &n);
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    int value;
    std::scanf("%d", &value);
    sum += value;
  }
  std::printf("%d\n", sum);
}
