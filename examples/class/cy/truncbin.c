#include <stdio.h>

int main(void)
{
    int m, n = 1, i, b;
    scanf("%d", &m);
    while ((1 << n) < m)
        n++;
    int u = (1 << n) - m;
    for (i = 0; i < m; i++) {
        int value = i < u ? i : i + u;
        for (b = i < u ? n - 2 : n - 1; b >= 0; b--)
            printf("%d", (value >> b) % 2);
        printf("\n");
    }
    return 0;
}
