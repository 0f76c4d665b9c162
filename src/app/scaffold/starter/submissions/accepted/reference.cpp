// The reference: its output is the answer to every generated test.
#include <cstdio>

int main() {
  int n;
  std::scanf("%d", &n);
  long long sum = 0;
  for (int i = 0; i < n; ++i) {
    int value;
    std::scanf("%d", &value);
    sum += value;
  }
  std::printf("%lld\n", sum);
}
