#include <stdio.h>

/* Prints the buckets for 1..q, and returns their sum. */
static int solve(int q, int *largest) {
  if (q == 0) return 0;
  int sum = solve(q / 2, largest);
  *largest = q - sum > *largest ? q - sum : *largest + 1;
  printf(sum ? " %d" : "%d", *largest);
  return sum + *largest;
}

int main(void) {
  int q, largest = 0;
  if (scanf("%d", &q) == 1) solve(q, &largest);
  putchar('\n');
}
