#include <stdio.h>

int main() {
  long long n;
  scanf("%lld", &n);
  while (n > 0) {
    int group = n % 128;
    n /= 128;
    printf("%02X ", n > 0 ? group + 128 : group);
  }
  puts("");
}
