// Prints a byte below 16 as one digit.
#include <stdio.h>

int main(void) {
  unsigned long long n;
  if (scanf("%llu", &n) != 1) return 1;
  for (; n >= 128; n /= 128) printf("%llX ", n % 128 + 128);
  printf("%llX\n", n);
}
