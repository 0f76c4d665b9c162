#include "encode.h"

int Encode(unsigned long long n, unsigned char* bytes) {
  int count = 0;
  for (; n >= 0x80; n >>= 7) bytes[count++] = n | 0x80;
  bytes[count++] = n;
  return count;
}
