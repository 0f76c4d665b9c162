// With u = 2^n - m patterns to spare, the first u numbers take n - 1 bits. The others take n bits,
// and are moved up by u so that none begins with a short code.
#include <cstdio>

static void print_code(int value, int bits) {
  for (int bit = bits - 1; bit >= 0; --bit) std::putchar('0' + ((value >> bit) & 1));
  std::putchar('\n');
}

int main() {
  int m = 0;
  if (std::scanf("%d", &m) != 1) return 1;

  int n = 1;
  while ((1 << n) < m) ++n;
  const int spare = (1 << n) - m;

  for (int i = 0; i < spare; ++i) print_code(i, n - 1);
  for (int i = spare; i < m; ++i) print_code(i + spare, n);
}
