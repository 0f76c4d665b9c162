#include <stdio.h>

int main(void)
{
    int n;
    scanf("%d", &n);
    while (n > 127) {
        printf("%02X ", n % 128 + 128);
        n = n / 128;
    }
    printf("%02X\n", n);
    return 0;
}
