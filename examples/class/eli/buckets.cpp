#include <cstdio>

int q, count, chosen[32];

// Tries every ascending set in dictionary order.
bool Search(int at, int sum) {
  if (at == count) return sum >= q;
  for (int size = at ? chosen[at - 1] + 1 : 1; size <= sum + 1; ++size) {
    chosen[at] = size;
    if (Search(at + 1, sum + size)) return true;
  }
  return false;
}

int main() {
  std::scanf("%d", &q);
  do ++count; while (!Search(0, 0));
  for (int i = 0; i < count; ++i) std::printf("%d%c", chosen[i], i + 1 < count ? ' ' : '\n');
}
