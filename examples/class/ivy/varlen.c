#include <inttypes.h>
#include <stdio.h>

static void emit(uint64_t n) {
  if (n < 128) {
    printf("%02" PRIX64 "\n", n);
    return;
  }
  printf("%02" PRIX64 " ", 128 + n % 128);
  emit(n / 128);
}

int main(void) {
  uint64_t n;
  if (scanf("%" SCNu64, &n) == 1) emit(n);
}
