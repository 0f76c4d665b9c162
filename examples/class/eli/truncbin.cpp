#include <cstdio>

int main() {
  int m = 0;
  std::scanf("%d", &m);
  int n = 1;
  while ((1 << n) < m) ++n;
  const int unused = (1 << n) - m;
  for (int i = 0; i < m; ++i) {
    const int code = i < unused ? i : i + unused;
    for (int mask = 1 << (i < unused ? n - 2 : n - 1); mask; mask >>= 1) {
      std::putchar(code & mask ? '1' : '0');
    }
    std::putchar('\n');
  }
}
