#include <cstdio>

int main() {
    unsigned long long n;
    scanf("%llu", &n);
    do {
        unsigned byte = n & 0x7F;
        n >>= 7;
        if (n != 0) byte |= 0x80;
        printf("%02X%c", byte, n != 0 ? ' ' : '\n');
    } while (n != 0);
    return 0;
}
