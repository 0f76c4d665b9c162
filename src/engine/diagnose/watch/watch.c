/* Linked with a student's C or C++ program, to see where it is when its time or memory runs out.
   ../instruments.hpp describes what every watcher is told and what it prints.

   It is compiled with the course's own flags, as C or as C++, so it keeps to what C89 and C++98
   share. It avoids library names that a student's global might hide, such as read and time. With
   JUDGE_ONLY_STOP, which is for Valgrind, it ends the program at that moment and prints
   nothing. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { tick_ns = 5000000, sample_ns = 50000, sample_count = 2000, most_frames = 64 };

static long most_cpu_ms, most_wall_ms, most_memory_kib, stack_kib, keeps_output;
static long ticks;
static timer_t ticker;
static int report_fd = 2;

static void wake_in(long nanoseconds) {
  struct itimerspec when;
  memset(&when, 0, sizeof when);
  when.it_value.tv_nsec = nanoseconds;
  timer_settime(ticker, 0, &when, NULL);
}

static int is_due(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
                 (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000 >=
             most_cpu_ms ||
         ++ticks * (tick_ns / 1000000) >= most_wall_ms || usage.ru_maxrss >= most_memory_kib;
}

static void handle(int number, void (*handler)(int)) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
#ifndef JUDGE_ONLY_STOP
  /* With this flag, Valgrind ends a program whose stack would have to grow for the handler. */
  action.sa_flags |= SA_ONSTACK;
#endif
  sigfillset(&action.sa_mask);
  sigaction(number, &action, NULL);
}

#ifdef JUDGE_ONLY_STOP

static void on_tick(int number) {
  (void)number;
  if (is_due()) _exit(0);
  wake_in(tick_ns);
}

static void watch_the_stack(void) {}

/* The library then looks at each character, so Valgrind sees an unset one where it is printed. */
__attribute__((constructor(101))) static void buffer_by_lines(void) {
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

#else

#include <sanitizer/common_interface_defs.h>
#include <unwind.h>
#ifdef __cplusplus
#include <iostream>
#define HAS_INPUT_ENDED (feof(stdin) || std::cin.eof())
#else
#define HAS_INPUT_ENDED feof(stdin)
#endif

enum { most_stacks = 200, longest_stack = 4096 };

/* The linker's marks around the program's own code. */
extern char __executable_start, __etext;

struct Sample {
  int depth;
  char* frames[most_frames];
};

static struct Sample samples[sample_count];
static int taken;
static char* stack_top;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context* context, void* into) {
  struct Sample* sample = (struct Sample*)into;
  int is_exact = 0;
  /* The symbolizer takes every address for a return address, and looks one byte back. */
  char* address = (char*)_Unwind_GetIPInfo(context, &is_exact);
  if (address >= &__executable_start && address < &__etext) {
    sample->frames[sample->depth++] = address + is_exact;
  }
  return sample->depth < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* GCC's sanitizer library sets itself up only when it first has something to report. */
static void wake_the_symbolizer(void) {
  volatile int none = 0;
  volatile char empty[none];
  (void)empty;
}

static void describe(const struct Sample* sample, char* text) {
  int frame;
  wake_the_symbolizer();
  for (*text = 0, frame = 0; frame < sample->depth; ++frame) {
    /* One text for each function that was inlined there, and then an empty one. */
    char places[longest_stack] = "";
    const char* place = places;
    __sanitizer_symbolize_pc(sample->frames[frame], "at %s:%l\n", places, sizeof places - 2);
    for (; *place != 0; place += strlen(place) + 1) {
      if (strncmp(place, "at /usr/", 8) == 0 || strstr(place, ".watch/") != NULL) continue;
      if (strlen(text) + strlen(place) < longest_stack) strcat(text, place);
    }
  }
}

static void report_samples(void) {
  static char stacks[most_stacks + 1][longest_stack];
  static int counts[most_stacks + 1];
  int known = 0, sample, stack;
  for (sample = 0; sample < taken; ++sample) {
    describe(&samples[sample], stacks[known]);
    for (stack = 0; strcmp(stacks[stack], stacks[known]) != 0;) ++stack;
    ++counts[stack];
    if (stack == known && known < most_stacks) ++known;
  }
  for (stack = 0; stack < known; ++stack) {
    dprintf(report_fd, "judge: sample %d\n%s", counts[stack], stacks[stack]);
  }
  dprintf(report_fd, "judge: %s\n", HAS_INPUT_ENDED ? "the input has ended" : "done");
}

static void on_tick(int number) {
  (void)number;
  if (taken > 0 || is_due()) _Unwind_Backtrace(add_frame, &samples[taken++]);
  if (taken < sample_count) {
    wake_in(taken > 0 ? sample_ns : tick_ns);
    return;
  }
  report_samples();
  _exit(0);
}

static void on_fault(int number, siginfo_t* fault, void* context) {
  static struct Sample sample;
  static char text[longest_stack];
  /* Just below the stack's limit lies a gap that nothing else uses. */
  const long depth_kib = (stack_top - (char*)fault->si_addr) / 1024;
  (void)number;
  (void)context;
  if (depth_kib > stack_kib - 1024 && depth_kib < stack_kib + 1024) {
    _Unwind_Backtrace(add_frame, &sample);
    describe(&sample, text);
    dprintf(report_fd, "judge: the stack is full\n%s", text);
  }
  _exit(1);
}

static void watch_the_stack(void) {
  static char spare[1 << 20];
  struct sigaction action;
  struct rlimit limit;
  stack_t spare_stack;
  stack_top = (char*)__builtin_frame_address(0);
  getrlimit(RLIMIT_STACK, &limit);
  if (limit.rlim_cur > (rlim_t)stack_kib * 1024) limit.rlim_cur = (rlim_t)stack_kib * 1024;
  stack_kib = (long)(limit.rlim_cur / 1024);
  setrlimit(RLIMIT_STACK, &limit);
  memset(&spare_stack, 0, sizeof spare_stack);
  spare_stack.ss_sp = spare;
  spare_stack.ss_size = sizeof spare;
  sigaltstack(&spare_stack, NULL);
  memset(&action, 0, sizeof action);
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigfillset(&action.sa_mask);
  sigaction(SIGSEGV, &action, NULL);
}

#endif

/* It runs before the constructors of the program's own globals. */
__attribute__((constructor(101))) static void start_watching(void) {
  const char* orders = getenv("JUDGE_WATCH");
  const int nowhere = openat(AT_FDCWD, "/dev/null", O_WRONLY);
  struct sigevent event;
  if (orders == NULL || sscanf(orders, "%ld %ld %ld %ld %ld", &most_cpu_ms, &most_wall_ms,
                               &most_memory_kib, &stack_kib, &keeps_output) != 5) {
    return;
  }
  report_fd = fcntl(2, F_DUPFD, 100);
  dup2(nowhere, 2);
  if (!keeps_output) dup2(nowhere, 1);
  watch_the_stack();
  handle(SIGALRM, on_tick);
  memset(&event, 0, sizeof event);
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGALRM;
  if (timer_create(CLOCK_MONOTONIC, &event, &ticker) == 0) wake_in(tick_ns);
}
