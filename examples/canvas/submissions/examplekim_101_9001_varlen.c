#include <stdio.h>

int main(void) {
  long long n;
  scanf("%lld", &n);
  for (; n >> 7; n >>= 7) printf("%02llX ", (n & 127) | 128);
  printf("%02llX\n", n);
}
