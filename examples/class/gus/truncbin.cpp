#include <cstdio>
#include <string>
#include <vector>
using namespace std;

int main()
{
	int m;
	scanf("%d", &m);
	int n = 1;
	while ((1 << n) < m) n++;
	int u = (1 << n) - m;

	// all strings of each length, in order
	vector<vector<string>> words = {{""}};
	for (int length = 1; length <= m; length++)
	{
		vector<string> longer;
		for (const string& word : words.back())
		{
			longer.push_back(word + "0");
			longer.push_back(word + "1");
		}
		words.push_back(move(longer));
	}
	for (int i = 0; i < m; i++)
		puts(i < u ? words[n - 1][i].c_str() : words[n][i + u].c_str());
}
