/* Linked with a student's C or C++ program in the place of scanf, to report a call that stored
   fewer values than its format asks for. Like watch.c, it keeps to what C89 and C++98 share. */
#include <sanitizer/common_interface_defs.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A lone character is often the end of a line, which the input may well lack. */
static int count_values(const char* format) {
  int count = 0;
  while ((format = strchr(format, '%')) != NULL) {
    const char* conversion = format + 1 + strspn(format + 1, "0123456789hlLjzt");
    if (*conversion == 0 || strchr("c[", *conversion) != NULL) break;
    if (strchr("*%n", *conversion) == NULL) ++count;
    format = conversion + 1;
  }
  return count;
}

int checked_scanf(const char* format, ...) __asm__("judge_checked_scanf");

int checked_scanf(const char* format, ...) {
  /* Each report takes a while, and a loop might make millions. */
  static int reports_left = 3;
  va_list values;
  int stored;
  va_start(values, format);
  stored = vscanf(format, values);
  va_end(values);
  if ((stored < 0 ? 0 : stored) < count_values(format) && reports_left > 0) {
    --reports_left;
    fprintf(stderr, "\njudge: scanf stored %d of %d %s\n", stored < 0 ? 0 : stored,
            count_values(format), feof(stdin) ? "at the end" : "and is stuck");
    __sanitizer_print_stack_trace();
  }
  return stored;
}

/* The name that a call of scanf links to depends on the C library and the language standard. */
#define STAND_IN_FOR(name)                                    \
  int judge_##name(const char*, ...) __asm__("__wrap_" #name) \
      __attribute__((alias("judge_checked_scanf")))

STAND_IN_FOR(scanf);
STAND_IN_FOR(__isoc99_scanf);
STAND_IN_FOR(__isoc23_scanf);
