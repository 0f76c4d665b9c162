#include <stdio.h>

int main() {
    long long n;
    scanf("%lld", &n);
    while (n > 128) {
        printf("%02llX ", n % 128 + 128);
        n /= 128;
    }
    printf("%02llX\n", n);
    return 0;
}
