// Halves Q again and again, which can give two buckets of one size: 1 1 2 for Q = 4.
#include <stdio.h>

int main(void) {
  int q;
  if (scanf("%d", &q) != 1) return 1;
  int capacities[32], count = 0;
  for (; q > 0; q /= 2) capacities[count++] = (q + 1) / 2;
  while (count > 0) printf("%d ", capacities[--count]);
  printf("\n");
}
