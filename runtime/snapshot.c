/* Stops the program where it first looks at its input, and comes back there for every run. */
#include "runtime.h"

#include <sys/prctl.h>

bool faultline_snapshot_taken KEPT;

static void *resume_point[5] KEPT;
static _Alignas(16) char floating_point_state[512] KEPT;
/* Restoring memory restores the program's stack, so it has to happen on another. */
static _Alignas(16) char rewind_stack[16 << 10] KEPT;

bool faultline_snapshot_possible(void) {
  return KERNEL(prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF) == 0 &&
         faultline_pages_can_scan();
}

static void count_prefix(void) {
  struct run prefix = {.fuel = INT64_MAX};
  faultline_coverage_collect(&prefix, false);
  faultline_channel->prefix_cost = prefix.cost;
}

/* This process becomes the holder and never returns. Its workers do, once for each run. */
void faultline_snapshot_once(void) {
  if (faultline_snapshot_taken) return;
  faultline_snapshot_taken = true;
  faultline_channel->has_holder = true;
  faultline_channel->ticket = faultline_channel->run_is_open = 0;
  count_prefix();
  __builtin_ia32_fxsave64(floating_point_state);
  if (!__builtin_setjmp(resume_point)) {
    faultline_pages_save();
    if (!faultline_supervise()) faultline_quit(0);
    faultline_dispatch_resume();
    faultline_pages_watch();
  }
  faultline_files_load_input();
}

static _Noreturn void rewind_here(void) {
  faultline_descriptors_reset();
  if (faultline_mappings_spoilt() || !faultline_pages_restore() || !faultline_begin_run())
    faultline_quit(0); /* the holder forks a fresh worker */
  __builtin_ia32_fxrstor64(floating_point_state);
  __builtin_longjmp(resume_point, 1);
}

void faultline_snapshot_rewind(void) {
  __asm__ volatile("mov %0, %%rsp; call *%1"
                   :
                   : "r"(rewind_stack + sizeof rewind_stack), "r"(rewind_here)
                   : "memory");
  __builtin_unreachable();
}
