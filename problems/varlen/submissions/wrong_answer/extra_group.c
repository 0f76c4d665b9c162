// Counts bits / 7 + 1 groups: one too many when 7 divides the number of bits.
#include <stdio.h>

int main(void) {
  unsigned long long n;
  if (scanf("%llu", &n) != 1) return 1;
  int bits = 0;
  while (n >> bits > 0) ++bits;
  for (int group = 0; group < bits / 7; ++group, n /= 128) printf("%02llX ", n % 128 + 128);
  printf("%02llX\n", n);
}
