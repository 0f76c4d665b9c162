#include <cstdio>

int main()
{
	long long n;
	scanf("%lld", &n);
	while (n >= 128)
	{
		printf("%02X ", int(n % 128) + 128)
		n /= 128;
	}
	printf("%02X\n", int(n));
}
