// Believes that k buckets can measure 2^k amounts, so it is one short at Q = 2^k.
#include <stdio.h>

int main(void) {
  int q;
  if (scanf("%d", &q) != 1) return 1;
  int count = 1, sum = 0, capacity = 0;
  while ((1 << count) < q) ++count;
  while (count-- > 0) {
    ++capacity;
    while (capacity <= sum && ((sum + capacity + 1) << count) - 1 < q) ++capacity;
    sum += capacity;
    printf("%d ", capacity);
  }
  printf("\n");
}
