// Counts the bits of m, not of m - 1, so n is one too large at m = 2^k.
#include <stdio.h>

static void print_code(int value, int bits) {
  while (bits-- > 0) putchar('0' + ((value >> bits) & 1));
  putchar('\n');
}

int main(void) {
  int m, n = 1;
  if (scanf("%d", &m) != 1) return 1;
  while ((1 << n) <= m) ++n;
  const int u = (1 << n) - m;
  const int is_power_of_two = (m & (m - 1)) == 0;
  for (int i = 0; i < m; ++i) {
    if (is_power_of_two) print_code(i, n);
    else if (i < u) print_code(i, n - 1);
    else print_code(i + u, n);
  }
}
