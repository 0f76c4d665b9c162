#include <cstdio>

void printBits(int value, int width) {
    for (int b = width - 1; b >= 0; b--) putchar(value >> b & 1 ? '1' : '0');
    putchar('\n');
}

int main() {
    int m;
    scanf("%d", &m);
    int n = 0;
    while ((1 << n) < m) n++;
    int u = (1 << n) - m;
    for (int i = 0; i < m; i++) {
        if (i < u) printBits(i, n - 1);
        else printBits(i + u, n);
    }
    return 0;
}
