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

static void handle(int number, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
#ifndef JUDGE_ONLY_STOP
  /* With this flag, Valgrind ends a program whose stack would have to grow for the handler. */
  action.sa_flags |= SA_ONSTACK;
#endif
  sigfillset(&action.sa_mask);
  sigaction(number, &action, NULL);
}

#ifdef JUDGE_ONLY_STOP

static void on_tick(int number, siginfo_t* cause, void* context) {
  (void)number;
  (void)cause;
  (void)context;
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
enum { most_steps = 20000, most_step_samples = 1000, most_stepping_ns = 500000000 };

/* The linker's marks around the program's own code. */
extern char __executable_start, __etext;

struct Sample {
  int depth;
  char* frames[most_frames];
};

/* The timer's samples, and after them those that were taken step by step. */
static struct Sample samples[sample_count + most_step_samples];
static int taken, taken_in_steps;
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

/* One text for each function that was inlined at the address, and then an empty one. The answers
   are kept, since the symbolizer is slow and a recursion asks about few addresses very often. */
static const char* places_at(char* address) {
  enum { remembered = 1021 };
  static char* addresses[remembered];
  static char places[remembered][longest_stack];
  const size_t slot = (size_t)address % remembered;
  if (addresses[slot] != address) {
    addresses[slot] = address;
    memset(places[slot], 0, longest_stack);
    __sanitizer_symbolize_pc(address, "at %s:%l\n", places[slot], longest_stack - 2);
  }
  return places[slot];
}

static void describe(const struct Sample* sample, char* text) {
  int frame;
  wake_the_symbolizer();
  for (*text = 0, frame = 0; frame < sample->depth; ++frame) {
    const char* place = places_at(sample->frames[frame]);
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
  for (sample = 0; sample < sample_count + taken_in_steps; ++sample) {
    describe(&samples[sample], stacks[known]);
    for (stack = 0; strcmp(stacks[stack], stacks[known]) != 0;) ++stack;
    /* A count stands for time, and a step's sample says nothing of that. */
    counts[stack] += sample < sample_count;
    if (stack == known && known < most_stacks) ++known;
  }
  for (stack = 0; stack < known; ++stack) {
    dprintf(report_fd, "judge: sample %d\n%s", counts[stack], stacks[stack]);
  }
  dprintf(report_fd, "judge: %s\n", HAS_INPUT_ENDED ? "the input has ended" : "done");
}

#ifdef __x86_64__

/* A timer rarely lands on the few instructions of an outer loop, and the inner loop would then get
   the blame. So the program first goes on one instruction at a time, by the processor's trap flag,
   and each new instruction gives a sample. The steps end before a system call, which might wait for
   ever or block the trap's signal. */
static void on_step(int number, siginfo_t* cause, void* context) {
  enum { trap_flag = 0x100, remembered = 1 << 16 };
  static const char* seen[remembered];
  static int steps;
  greg_t* registers = ((ucontext_t*)context)->uc_mcontext.gregs;
  const char* next = (const char*)registers[REG_RIP];
  const char** slot = &seen[registers[REG_RIP] % remembered];
  (void)number;
  (void)cause;
  if (*slot != next && next >= &__executable_start && next < &__etext) {
    *slot = next;
    _Unwind_Backtrace(add_frame, &samples[sample_count + taken_in_steps++]);
  }
  registers[REG_EFL] |= trap_flag;
  if (++steps == most_steps || taken_in_steps == most_step_samples ||
      (next[0] == 0x0f && next[1] == 0x05)) {
    registers[REG_EFL] &= ~trap_flag;
    wake_in(sample_ns);
  }
}

static void start_stepping(void* context) {
  handle(SIGTRAP, on_step);
  /* A trap that the program has blocked would kill it. */
  sigdelset(&((ucontext_t*)context)->uc_sigmask, SIGTRAP);
  /* An emulator may ignore the trap flag. */
  wake_in(most_stepping_ns);
  on_step(SIGTRAP, NULL, context);
}

#else

static void start_stepping(void* context) {
  (void)context;
  wake_in(sample_ns);
}

#endif

static void on_tick(int number, siginfo_t* cause, void* context) {
  (void)number;
  (void)cause;
  if (taken == 0 && !is_due()) {
    wake_in(tick_ns);
    return;
  }
  _Unwind_Backtrace(add_frame, &samples[taken++]);
  if (taken == 1) {
    start_stepping(context);
  } else if (taken < sample_count) {
    wake_in(sample_ns);
  } else {
    report_samples();
    _exit(0);
  }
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
  handle(SIGSEGV, on_fault);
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
