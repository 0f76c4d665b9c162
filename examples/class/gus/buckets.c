#include <stdio.h>

int main()
{
	int q, sizes[20], count = 0;
	scanf("%d", &q);
	while (q > 0)
	{
		sizes[count++] = q - q / 2;
		q /= 2;
	}
	while (count--) printf("%d ", sizes[count]);
}
