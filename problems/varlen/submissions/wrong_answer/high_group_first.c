// Lists the groups from the high end.
#include <stdio.h>

int main(void) {
  unsigned long long n;
  if (scanf("%llu", &n) != 1) return 1;
  int shift = 0;
  while (n >> shift >= 128) shift += 7;
  for (; shift > 0; shift -= 7) printf("%02llX ", (n >> shift) % 128 + 128);
  printf("%02llX\n", n % 128);
}
