// Gives the short codes to the largest numbers.
#include <stdio.h>

static void print_code(int value, int bits) {
  while (bits-- > 0) putchar('0' + ((value >> bits) & 1));
  putchar('\n');
}

int main(void) {
  int m, n = 1;
  if (scanf("%d", &m) != 1) return 1;
  while ((1 << n) < m) ++n;
  const int long_codes = m - ((1 << n) - m);
  for (int i = 0; i < long_codes; ++i) print_code(i, n);
  for (int i = long_codes; i < m; ++i) print_code(i - long_codes / 2, n - 1);
}
