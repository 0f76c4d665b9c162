// Takes seven bits at a time off the low end of N.
#include <cstdio>

int main() {
  unsigned long long n = 0;
  if (std::scanf("%llu", &n) != 1) return 1;

  while (n >= 0x80) {
    std::printf("%02llX ", (n & 0x7F) | 0x80);
    n >>= 7;
  }
  std::printf("%02llX\n", n);
}
