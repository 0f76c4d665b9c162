#include <math.h>
#include <stdio.h>

int main(void) {
    double n;
    scanf("%lf", &n);
    while (n >= 128) {
        printf("%02X ", (int)fmod(n, 128) + 128);
        n = floor(n / 128);
    }
    printf("%02X\n", (int)n);
    return 0;
}
