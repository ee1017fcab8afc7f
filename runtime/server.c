/* Works through faultline's batches in place of the program's main.
 *
 *   root ── fork ──> one run from main                              (fork server)
 *   root ── fork ──> main, up to the input: the holder ── fork ──> worker, run after run
 *
 * Root and holder do the same job: start a child, watch the clock, and record the run in which
 * that child dies. Whichever process is free when a batch is used up asks for the next. */
#include "runtime.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHANNEL_VARIABLE "FAULTLINE_CHANNEL"

enum { MAX_WORDS = 4096, TICKS_PER_LIMIT = 4, START_UP_MS = 10000 };

struct channel *faultline_channel KEPT;
static uint32_t command_serial KEPT, input_on_stdin KEPT;

#define channel faultline_channel

struct run *faultline_run(void) { return &channel->runs[channel->next % MAX_RUNS]; }

void faultline_quit(int status) {
  for (;;) KERNEL(exit_group, status);
}

void faultline_report(const void *bytes, size_t count) {
  struct run *run = faultline_run();
  if (run->report_length + count > RUN_REPORT_BYTES) return;
  copy_bytes(channel->reports + run->report_offset + run->report_length, bytes, count);
  run->report_length += count;
}

static void await_batch(void) {
  char bell = 0;
  if (KERNEL(write, BELL_OUT, &bell, 1) != 1 || KERNEL(read, BELL_IN, &bell, 1) != 1)
    faultline_quit(0);
}

static bool snapshot_suits_command(void) {
  return channel->use_snapshot == AT_MAIN ? input_on_stdin == channel->input_on_stdin
                                          : command_serial == channel->command_serial;
}

/* Waits for the next input and starts its run. False if it needs another command line than the
 * snapshot has. */
bool faultline_begin_run(void) {
  if (channel->next >= channel->run_count ||
      channel->report_used > REPORT_BYTES - RUN_REPORT_BYTES)
    await_batch();
  if (faultline_snapshot_taken && !snapshot_suits_command()) return false;
  struct run *run = faultline_run();
  run->ending = EXITED;
  run->signature = run->report_length = run->fresh_pages = 0;
  run->report_offset = channel->report_used;
  faultline_coverage_refuel(run->fuel);
  if (faultline_hooks_begin) faultline_hooks_begin();
  channel->run_is_open = true;
  channel->ticket = channel->last_ticket = channel->last_ticket % UINT32_MAX + 1;
  return true;
}

static void record(enum ending ending, int code, enum route route) {
  struct run *run = faultline_run();
  run->ending = ending, run->code = code, run->route = route;
  faultline_coverage_collect(run, ending != CRASHED);
  channel->report_used += run->report_length;
  channel->ticket = channel->run_is_open = 0;
  channel->next++;
}

void faultline_end_run(enum ending ending, int code) {
  if (!faultline_dispatching) {
    /* The supervisor records this run. A child of the program ends here too, and is no crash. */
    faultline_quit(code);
  }
  /* The supervisor takes the ticket before it kills, so only one of us records the run. */
  if (!__atomic_exchange_n(&channel->ticket, 0, __ATOMIC_SEQ_CST)) faultline_quit(0);
  faultline_mappings_release();
  record(ending, code, faultline_input_node()->touched ? RESTORED : UNTOUCHED);
  if (!faultline_snapshot_taken) faultline_quit(0);
  faultline_snapshot_rewind();
}

/* Waits until `child` ends, and kills it if one run lasts too long. True if it was killed. */
static bool watch(long child, int *status) {
  const uint64_t child_signal = 1UL << (SIGCHLD - 1);
  uint32_t ticket = channel->ticket;
  for (long waited_ms = 0;;) {
    long limit_ms = channel->time_limit_ms;
    long tick_ms = limit_ms / TICKS_PER_LIMIT + 1;
    if (channel->use_snapshot && !faultline_snapshot_taken) limit_ms += START_UP_MS;
    struct timespec tick = {tick_ms / 1000, tick_ms % 1000 * 1000000};
    long woken = KERNEL(rt_sigtimedwait, &child_signal, NULL, &tick, sizeof child_signal);
    if (KERNEL(wait4, child, status, WNOHANG) == child) return false;
    bool holder_watches = channel->has_holder && !faultline_snapshot_taken;
    if (holder_watches || !ticket || ticket != channel->ticket) {
      ticket = channel->ticket, waited_ms = 0;
    } else if (woken == -EAGAIN && (waited_ms += tick_ms) >= limit_ms &&
               __atomic_compare_exchange_n(&channel->ticket, &ticket, 0, false, __ATOMIC_SEQ_CST,
                                           __ATOMIC_SEQ_CST)) {
      KERNEL(kill, child, SIGKILL);
      KERNEL(wait4, child, status, 0);
      return true;
    }
  }
}

static void record_death(int status, bool killed) {
  struct run *run = faultline_run();
  if (killed)
    record(OUT_OF_TIME, 0, FORKED);
  else if (run->ending != EXITED) /* the crash handler had time to say more */
    record(run->ending, run->code, FORKED);
  else if (WIFSIGNALED(status) && faultline_is_fatal(WTERMSIG(status)))
    record(CRASHED, WTERMSIG(status), FORKED);
  else
    record(EXITED, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), FORKED);
}

/* Returns true in each child, with a run begun, and false here once the command line changes. */
bool faultline_supervise(void) {
  const uint64_t child_signal = 1UL << (SIGCHLD - 1);
  uint64_t blocked;
  KERNEL(rt_sigprocmask, SIG_BLOCK, &child_signal, &blocked, sizeof blocked);
  while (faultline_begin_run()) {
    /* Not libc's fork: its handlers would take locks that the interrupted program may hold. */
    long child = KERNEL(clone, SIGCHLD);
    if (child < 0) faultline_quit(1);
    if (child == 0) {
      KERNEL(rt_sigprocmask, SIG_SETMASK, &blocked, NULL, sizeof blocked);
      KERNEL(prctl, PR_SET_PDEATHSIG, SIGKILL);
      KERNEL(setpgid, 0);
      return true;
    }
    int status;
    bool killed = watch(child, &status);
    KERNEL(kill, -child, SIGKILL);
    if (!faultline_snapshot_taken) channel->has_holder = false;
    if (channel->run_is_open) record_death(status, killed);
    faultline_scratch_reset();
  }
  return false;
}

static void attach(const char *path) {
  long file = KERNEL(open, path, O_RDWR);
  long mapped = KERNEL(mmap, NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED, file);
  if (failed(mapped)) faultline_quit(1);
  channel = (void *)mapped;
  KERNEL(close, file);
}

/* All of the file that a variable names, shared. NULL if `prefix` starts no variable. */
void *faultline_map_named(char **environment, const char *prefix) {
  for (; *environment; environment++) {
    const char *path = after_prefix(*environment, prefix);
    if (!path) continue;
    long file = KERNEL(open, path, O_RDWR), size = KERNEL(lseek, file, 0, SEEK_END);
    long mapped = KERNEL(mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file);
    if (failed(mapped)) faultline_quit(1);
    KERNEL(close, file);
    return (void *)mapped;
  }
  return NULL;
}

static void take_over_streams(void) {
  long file = KERNEL(open, "/dev/null", O_RDWR);
  KERNEL(dup3, 0, BELL_IN, O_CLOEXEC);
  KERNEL(dup3, 1, BELL_OUT, O_CLOEXEC);
  KERNEL(dup3, file, NULL_DEVICE, O_CLOEXEC);
  for (int standard = 0; standard <= 2; standard++) KERNEL(dup2, file, standard);
  KERNEL(close, file);
}

/* Before any constructor, which might print into the bell. */
static void on_load(int argc, char **argv, char **environment) {
  (void)argc, (void)argv;
  for (; *environment; environment++)
    if (after_prefix(*environment, CHANNEL_VARIABLE "=")) take_over_streams();
}
__attribute__((section(".preinit_array"), used)) static void (*preinit)(int, char **, char **) = on_load;

static void write_real_input(void) {
  struct run *run = faultline_run();
  faultline_scratch_write(channel->input, channel->inputs + run->input_offset, run->input_length,
                          0644);
  if (!channel->input_on_stdin) return;
  KERNEL(close, 0);
  KERNEL(open, channel->input, O_RDONLY);
}

int __real_main(int argc, char **argv, char **environment);

int __wrap_main(int argc, char **argv, char **environment) {
  const char *path = getenv(CHANNEL_VARIABLE);
  if (!path) return __real_main(argc, argv, environment);
  attach(path);
  unsetenv(CHANNEL_VARIABLE);
  KERNEL(prctl, PR_SET_THP_DISABLE, 1);
  faultline_coverage_share();
  faultline_catch_crashes();
  faultline_variant_start();
  if (!faultline_snapshot_possible()) channel->use_snapshot = NO_SNAPSHOT;
  await_batch(); /* the first also says where scratch is */
  faultline_scratch_remember();

  faultline_supervise();

  command_serial = channel->command_serial, input_on_stdin = channel->input_on_stdin;
  if (channel->use_snapshot && faultline_dispatch_start()) {
    faultline_coverage_refuel(INT64_MAX); /* start-up is on no input's account */
    if (channel->use_snapshot == AT_MAIN) faultline_snapshot_once();
  } else {
    write_real_input();
  }

  /* A private copy, because programs edit their arguments. */
  static char text[sizeof channel->words], *words[MAX_WORDS + 1];
  int count = lesser(channel->word_count, MAX_WORDS);
  for (size_t i = 0, at = 0; i < (size_t)count; i++) {
    size_t size = text_length(channel->words + at) + 1;
    copy_bytes(words[i] = text + at, channel->words + at, size);
    at += size;
  }
  return __real_main(count, words, environ);
}
