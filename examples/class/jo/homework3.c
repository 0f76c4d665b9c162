#include <stdio.h>

int main() {
    int q;
    scanf("%d", &q);
    for (int size = 1; size <= q; size *= 2) printf("%d ", size);
    return 0;
}
