// Keeps N in 32 bits.
#include <stdio.h>

int main(void) {
  unsigned n;
  if (scanf("%u", &n) != 1) return 1;
  for (; n >= 128; n /= 128) printf("%02X ", n % 128 + 128);
  printf("%02X\n", n);
}
