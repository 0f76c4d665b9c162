// Forgets to add u to the long codes.
#include <stdio.h>

static void print_code(int value, int bits) {
  while (bits-- > 0) putchar('0' + ((value >> bits) & 1));
  putchar('\n');
}

int main(void) {
  int m, n = 1;
  if (scanf("%d", &m) != 1) return 1;
  while ((1 << n) < m) ++n;
  const int u = (1 << n) - m;
  for (int i = 0; i < m; ++i) print_code(i, i < u ? n - 1 : n);
}
