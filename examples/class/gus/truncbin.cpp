#include <cstdio>
#include <vector>
using namespace std;

int main()
{
	int m;
	scanf("%d", &m);
	int n = 1;
	while ((1 << n) < m) n++;
	int u = (1 << n) - m;

	// bits[i] is the code of i, lowest bit first
	vector<vector<long long>> bits(m, vector<long long>(m));
	for (int i = 0; i < m; i++)
	{
		int length = 0;
		for (int rest = i < u ? i : i + u; rest > 0; rest /= 2)
			bits[i][length++] = rest % 2;
		for (int b = i < u ? n - 2 : n - 1; b >= 0; b--)
			putchar('0' + bits[i][b]);
		putchar('\n');
	}
}
