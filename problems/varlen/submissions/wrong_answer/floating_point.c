// Reads N as a double, which rounds it above 2^53.
#include <stdio.h>

int main(void) {
  double read;
  if (scanf("%lf", &read) != 1) return 1;
  unsigned long long n = (unsigned long long)read;
  for (; n >= 128; n /= 128) printf("%02llX ", n % 128 + 128);
  printf("%02llX\n", n);
}
