#include <stdio.h>

int main(void) {
    unsigned long long n;
    scanf("%llu", &n);
    while (n >= 0x80) {
        printf("%02x ", (int)(n & 0x7f) | 0x80);
        n >>= 7;
    }
    printf("%02x\n", (int)n);
    return 0;
}
