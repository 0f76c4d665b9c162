#include <stdio.h>

int main(void)
{
    int q, k = 0, sum = 0, last = 0;
    scanf("%d", &q);
    while (q >> k)
        k++;
    while (k--) {
        int needed = (q >> k) - sum;
        last = needed > last ? needed : last + 1;
        sum += last;
        printf("%d ", last);
    }
    printf("\n");
    return 0;
}
