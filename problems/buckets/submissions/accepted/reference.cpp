// Buckets that measure 1 to `sum` can be joined by one of up to sum + 1 litres, so each new bucket
// at best doubles sum + 1. Take the smallest bucket that leaves Q within reach of those to come.
#include <cstdio>

static int furthest_reach(int sum, int more_buckets) { return ((sum + 1) << more_buckets) - 1; }

int main() {
  int q = 0;
  if (std::scanf("%d", &q) != 1) return 1;

  int count = 1;
  while (furthest_reach(0, count) < q) ++count;

  int sum = 0;
  int capacity = 0;
  const char* separator = "";
  for (int to_come = count - 1; to_come >= 0; --to_come) {
    ++capacity;
    while (furthest_reach(sum + capacity, to_come) < q) ++capacity;
    sum += capacity;
    std::printf("%s%d", separator, capacity);
    separator = " ";
  }
  std::printf("\n");
}
