// Prints no byte for N = 0.
#include <stdio.h>

int main(void) {
  unsigned long long n;
  if (scanf("%llu", &n) != 1) return 1;
  for (; n > 0; n /= 128) printf("%02llX ", n >= 128 ? n % 128 + 128 : n);
  printf("\n");
}
