// Reads "ID MICROSECONDS KIB", uses that much CPU time and resident memory in all, and prints "ok".

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int main(void) {
  long id, microseconds, kib, resident_pages;
  FILE* statm = fopen("/proc/self/statm", "r");
  if (scanf("%ld %ld %ld", &id, &microseconds, &kib) != 3) return 1;
  if (!statm || fscanf(statm, "%*d %ld", &resident_pages) != 1) return 1;

  const long page = sysconf(_SC_PAGESIZE);
  const long more = kib * 1024 - resident_pages * page;
  volatile char* memory = more > 0 ? malloc(more) : NULL;
  for (long at = 0; at < more; at += page) memory[at] = 1;
  while (clock() < microseconds) {
    for (volatile int step = 0; step < 10000; ++step) continue;
  }
  puts("ok");
}
