// Prints lower-case digits, which a comparison that ignores case would let pass.
#include <stdio.h>

int main(void) {
  unsigned long long n;
  if (scanf("%llu", &n) != 1) return 1;
  for (; n >= 128; n /= 128) printf("%02llx ", n % 128 + 128);
  printf("%02llx\n", n);
}
