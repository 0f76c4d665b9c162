// Sets the top bit of the last byte too, unless it is the only one.
#include <stdio.h>

int main(void) {
  unsigned long long n;
  if (scanf("%llu", &n) != 1) return 1;
  const unsigned top_bit = n >= 128 ? 128 : 0;
  for (; n >= 128; n /= 128) printf("%02llX ", n % 128 + top_bit);
  printf("%02llX\n", n + top_bit);
}
