#include <stdio.h>

int main(void) {
  long long n;
  scanf("%lld", &n);
  do {
    int low = n % 128;
    n /= 128;
    printf("%X ", n > 0 ? low + 128 : low);
  } while (n > 0);
  printf("\n");
}
