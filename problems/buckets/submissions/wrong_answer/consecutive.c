// 1, 2, 3, ... is the smallest set in dictionary order, but has too many buckets.
#include <stdio.h>

int main(void) {
  int q;
  if (scanf("%d", &q) != 1) return 1;
  for (int capacity = 1; q > 0; q -= capacity++) printf("%d ", capacity);
  printf("\n");
}
