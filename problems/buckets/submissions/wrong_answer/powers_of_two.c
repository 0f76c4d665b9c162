// Plain powers of two are the fewest buckets, but seldom the smallest.
#include <stdio.h>

int main(void) {
  int q;
  if (scanf("%d", &q) != 1) return 1;
  for (int capacity = 1; capacity <= q; capacity *= 2) printf("%d ", capacity);
  printf("\n");
}
