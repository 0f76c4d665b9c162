#include <stdio.h>

int main() {
    int m, size = 2;
    scanf("%d", &m);
    while (size < m) size *= 2;
    int spare = size - m;
    for (int i = 0; i < m; i++) {
        int code = i < spare ? i : i + spare;
        for (int place = i < spare ? size / 4 : size / 2; place > 0; place /= 2)
            printf("%d", code / place % 2);
        printf("\n");
    }
    return 0;
}
