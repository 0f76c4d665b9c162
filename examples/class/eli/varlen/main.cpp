#include <cstdio>

#include "encode.h"

int main() {
  unsigned long long n = 0;
  std::scanf("%llu", &n);
  unsigned char bytes[kMaxBytes];
  const int count = Encode(n, bytes);
  for (int i = 0; i < count; ++i) std::printf(i ? " %02X" : "%02X", bytes[i]);
  std::printf("\n");
}
