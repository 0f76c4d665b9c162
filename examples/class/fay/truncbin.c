#include <stdio.h>

int main(void) {
    unsigned m, n = 1;
    scanf("%u", &m);
    while ((1u << n) < m) n++;
    unsigned u = (1u << n) - m;
    for (unsigned i = 0; i < m; i++) {
        unsigned code = i < u ? i : i + u;
        unsigned width = i < u ? n - 1 : n;
        for (unsigned bit = width - 1; bit >= 0; bit--) {
            putchar('0' + (code >> bit) % 2);
        }
        putchar('\n');
    }
    return 0;
}
