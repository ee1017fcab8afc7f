/* Stand-ins for libc functions, which every variant calls in their place. The names are listed in
 * faultline.instrument.StandIns. They are weak, so a project's own function of that name wins. */
#include "runtime.h"

#include <getopt.h>
#include <sys/single_threaded.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* A clock that reads the same in every run. It moves on when read, so waiting for it ends. Threads
 * get the real one: they hand the kernel deadlines, and no two of their runs are alike anyway. */
static struct timespec now(clockid_t clock) {
  static long milliseconds;
  struct timespec real;
  if (!__libc_single_threaded && clock_gettime(clock, &real) == 0) return real;
  long elapsed = ++milliseconds;
  return (struct timespec){EPOCH_SECONDS + elapsed / 1000, elapsed % 1000 * 1000000};
}

WEAK time_t __faultline_time(time_t *result) {
  time_t seconds = now(CLOCK_REALTIME).tv_sec;
  if (result) *result = seconds, faultline_wrote(result, sizeof *result);
  return seconds;
}

WEAK int __faultline_gettimeofday(struct timeval *result, struct timezone *zone) {
  struct timespec time = now(CLOCK_REALTIME);
  if (zone) *zone = (struct timezone){0, 0}, faultline_wrote(zone, sizeof *zone);
  if (result) {
    *result = (struct timeval){time.tv_sec, time.tv_nsec / 1000};
    faultline_wrote(result, sizeof *result);
  }
  return 0;
}

WEAK int __faultline_clock_gettime(clockid_t clock, struct timespec *result) {
  *result = now(clock);
  faultline_wrote(result, sizeof *result);
  return 0;
}

WEAK clock_t __faultline_clock(void) {
  if (!__libc_single_threaded) return clock();
  struct timespec time = now(CLOCK_REALTIME);
  return (time.tv_sec - EPOCH_SECONDS) * CLOCKS_PER_SEC + time.tv_nsec / 1000;
}

/* The program's own handler for a fatal signal would turn a crash into an error exit. */
WEAK int __faultline_sigaction(int number, const struct sigaction *action,
                                 struct sigaction *previous) {
  if (!faultline_is_fatal(number)) return sigaction(number, action, previous);
  if (previous) zero_bytes(previous, sizeof *previous), faultline_wrote(previous, sizeof *previous);
  return 0;
}

WEAK sighandler_t __faultline_signal(int number, sighandler_t handler) {
  return faultline_is_fatal(number) ? SIG_DFL : signal(number, handler);
}

WEAK sighandler_t __faultline___sysv_signal(int number, sighandler_t handler) {
  return faultline_is_fatal(number) ? SIG_DFL : sysv_signal(number, handler);
}

/* MemorySanitizer does not know that this writes. */
WEAK int __faultline_getopt_long(int count, char *const *words, const char *letters,
                                 const struct option *options, int *index) {
  if (index) faultline_wrote(index, sizeof *index);
  for (const struct option *option = options; option && option->name; option++)
    if (option->flag) faultline_wrote(option->flag, sizeof *option->flag);
  return getopt_long(count, words, letters, options, index);
}

/* In place of a function that the user's own link had no need of. */
WEAK void __faultline_unlinked(void) {
  static const char message[] = "faultline: the program called a function that was never linked\n";
  write(STDERR_FILENO, message, sizeof message - 1);
  _exit(127);
}

/* The IR was made for AddressSanitizer, so the program may call its interface. Where that
 * sanitizer is linked in, calls to these are left alone. */
WEAK long __faultline_nothing(void) { return 0; }

WEAK size_t __faultline___asan_load_cxx_array_cookie(size_t *cookie) { return *cookie; }
