// std::stoi throws when N does not fit in an int.
#include <cstdio>
#include <string>

int main() {
  char digits[32];
  if (std::scanf("%31s", digits) != 1) return 1;
  long long n = std::stoi(digits);
  for (; n >= 128; n /= 128) std::printf("%02llX ", n % 128 + 128);
  std::printf("%02llX\n", n);
}
