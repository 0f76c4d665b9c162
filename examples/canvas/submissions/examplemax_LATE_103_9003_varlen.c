#include <stdio.h>

void encode(unsigned long long n) {
  printf(n < 128 ? "%02X\n" : "%02X ", (int)(n < 128 ? n : 128 + n % 128));
  if (n >= 128) encode(n / 128);
}

int main(void) {
  unsigned long long n;
  scanf("%llu", &n);
  encode(n);
}
