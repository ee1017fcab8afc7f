/* Ends a run that crashes, and keeps the program's own signal settings in memory. */
#include "runtime.h"

#include <ucontext.h>
#include <unwind.h>

enum { SIGNATURE_FRAMES = 3, REPORTING_FRAMES = 5, RESTORER = 0x04000000, MAX_STACK_BYTES = 64 << 20 };

extern void *__libc_stack_end;

/* The kernel's form of struct sigaction. */
struct action {
  void *handler;
  unsigned long flags;
  void (*restorer)(void);
  uint64_t mask;
};

static struct action actions[NSIG];
static uint64_t blocked;
static long alarm_seconds;
static bool crashing;
static uintptr_t fault_address;

bool faultline_is_fatal(int signal) {
  return signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL ||
         signal == SIGABRT || signal == SIGTRAP;
}

struct walk {
  uintptr_t innermost; /* frames before this one are the crash handler's */
  int frames_left, steps_left;
};

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *state) {
  struct walk *walk = state;
  uintptr_t address = _Unwind_GetIP(frame);
  if (address == walk->innermost) walk->innermost = 0;
  if (!walk->innermost && faultline_in_program(address)) {
    faultline_run()->signature = mix(faultline_run()->signature, address);
    walk->frames_left--;
  }
  return walk->frames_left && walk->steps_left-- ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* A process that the program forked leads no group. Its crash is the program's to deal with. */
bool faultline_is_the_run(void) {
  return faultline_dispatching || KERNEL(getpgrp, 0) == KERNEL(getpid, 0);
}

void faultline_crash(int signal, uintptr_t innermost, int frames) {
  if (!faultline_is_the_run()) faultline_quit(128 + signal);
  struct run *run = faultline_run();
  if (!crashing) { /* walking a smashed stack can crash again */
    crashing = true;
    bool stopped = signal == SIGILL && faultline_out_of_fuel();
    run->ending = stopped ? OUT_OF_FUEL : CRASHED;
    run->signature = run->code = signal;
    if (faultline_hooks_crash) faultline_hooks_crash(fault_address);
    struct walk walk = {innermost, frames, 64};
    if (!stopped) _Unwind_Backtrace(add_frame, &walk);
    /* An interceptor such as strlen's names a place in itself, to which no frame returns. */
    if (!stopped && walk.innermost)
      _Unwind_Backtrace(add_frame, &(struct walk){0, REPORTING_FRAMES + frames, 64});
  }
  faultline_end_run(run->ending, run->code);
}

void faultline_crash_as(uint64_t signature) {
  if (faultline_is_the_run() && !crashing) {
    crashing = true;
    faultline_run()->ending = CRASHED;
    faultline_run()->code = 0;
    faultline_run()->signature = signature;
  }
  faultline_crash(0, 0, 0);
}

static void on_crash(int signal, siginfo_t *info, void *context) {
  fault_address = (uintptr_t)info->si_addr;
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  /* Runaway recursion takes few edges, and a page fault for each few frames. */
  uintptr_t depth = (uintptr_t)__libc_stack_end - registers[REG_RSP];
  bool stopped = signal == SIGILL && faultline_out_of_fuel();
  if (depth < MAX_STACK_BYTES && (stopped || signal == SIGSEGV)) faultline_charge(depth);
  faultline_crash(signal, registers[REG_RIP], SIGNATURE_FRAMES);
}

/* The handler need not return: nothing is blocked while it runs. */
void faultline_handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
  struct action action = {(void *)handler, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | RESTORER,
                          faultline_signal_return, 0};
  KERNEL(rt_sigaction, signal, &action, NULL, sizeof action.mask);
}

void faultline_catch_crashes(void) {
  static char stack[128 << 10] KEPT;
  KERNEL(sigaltstack, &((stack_t){.ss_sp = stack, .ss_size = sizeof stack}));
  for (int signal = 1; signal < NSIG; signal++)
    if (faultline_is_fatal(signal)) faultline_handle(signal, on_crash);
}

long faultline_signal_call(long number, const long *argument, uintptr_t site) {
  switch (number) {
    case SYS_rt_sigaction: {
      int signal = argument[0];
      if (signal < 1 || signal >= NSIG || signal == SIGKILL || signal == SIGSTOP) return -EINVAL;
      struct action previous = actions[signal];
      if (argument[1]) actions[signal] = *(struct action *)argument[1];
      if (argument[2]) *(struct action *)argument[2] = previous;
      return 0;
    }
    case SYS_rt_sigprocmask: {
      uint64_t previous = blocked, *given = (uint64_t *)argument[1];
      int how = argument[0];
      if (given)
        blocked = how == SIG_BLOCK ? blocked | *given : how == SIG_UNBLOCK ? blocked & ~*given : *given;
      if (argument[2]) *(uint64_t *)argument[2] = previous;
      return 0;
    }
    case SYS_sigaltstack: /* the crash handler's stays */
      return KERNEL(sigaltstack, NULL, argument[1]);
    case SYS_alarm: { /* a run that lasts a second is stopped anyway */
      long previous = alarm_seconds;
      alarm_seconds = argument[0];
      return previous;
    }
    default: /* tgkill, from abort or raise */
      if (!faultline_is_fatal(argument[2])) return ESCAPE;
      faultline_crash(argument[2], site, SIGNATURE_FRAMES);
  }
}

void faultline_signals_make_real(void) {
  for (int signal = 1; signal < NSIG; signal++)
    if (actions[signal].handler && !faultline_is_fatal(signal))
      KERNEL(rt_sigaction, signal, &actions[signal], NULL, sizeof blocked);
  KERNEL(rt_sigprocmask, SIG_SETMASK, &blocked, NULL, sizeof blocked);
  if (alarm_seconds) KERNEL(alarm, alarm_seconds);
}
