/* What the parts of the runtime share. docs/architecture.md shows how they fit together.
 *
 * Much of this code runs in the middle of a system call that libc made, perhaps with a lock held,
 * and beside a sanitizer that intercepts libc. So it makes its own system calls and copies its own
 * bytes. */
#ifndef FAULTLINE_RUNTIME_H
#define FAULTLINE_RUNTIME_H

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "protocol.h"

#define PAGE 4096L
#define EXPORT __attribute__((visibility("default")))
#define WEAK __attribute__((weak, visibility("default")))

/* Ordinary variables go back to their snapshot values between runs. KEPT ones do not. */
#define KEPT __attribute__((section("faultline_kept")))

/* The clock starts here in every run, and files were last changed then. */
#define EPOCH_SECONDS 1700000000L

/* In place of a system call's result: the runtime cannot model this call, or undo it. */
#define ESCAPE (-4096L)

/* The runtime's own descriptors lie above all that the program gets. */
enum { MAX_DESCRIPTORS = 64, BELL_IN = 200, BELL_OUT, NULL_DEVICE, PAGE_MAP, FIRST_SPARE };

static inline long lesser(long a, long b) { return a < b ? a : b; }
static inline long greater(long a, long b) { return a > b ? a : b; }
static inline uintptr_t page_up(uintptr_t n) { return (n + PAGE - 1) & -PAGE; }
static inline bool failed(long result) { return result < 0 && result > ESCAPE; }

static inline void copy_bytes(void *to, const void *from, size_t count) {
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
}

static inline void zero_bytes(void *to, size_t count) {
  __asm__ volatile("rep stosb" : "+D"(to), "+c"(count) : "a"(0) : "memory");
}

static inline size_t text_length(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

/* What follows `prefix` in `text`, or NULL if it does not start so. */
static inline const char *after_prefix(const char *text, const char *prefix) {
  for (; *prefix; prefix++, text++)
    if (*text != *prefix) return NULL;
  return text;
}

static inline bool same_text(const char *a, const char *b) {
  const char *rest = after_prefix(a, b);
  return rest && !*rest;
}

static inline uint64_t mix(uint64_t hash, uint64_t word) {
  __uint128_t product = (__uint128_t)(hash ^ word) * 0x9e3779b97f4a7c15;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* dispatch.c: catches the program's system calls. */
long faultline_syscall(long number, long a, long b, long c, long d, long e, long f);
#define SYSCALL(n, a, b, c, d, e, f, ...) \
  faultline_syscall(n, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))
#define KERNEL(name, ...) SYSCALL(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
static inline long pass_on(long number, const long *a) {
  return faultline_syscall(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}
extern bool faultline_dispatching;
bool faultline_dispatch_start(void);
void faultline_dispatch_resume(void);
void faultline_signal_return(void);

/* syscalls.c: models one of them. `site` is where it returns to. */
long faultline_model(long number, const long *argument, uintptr_t site);

/* server.c: works through batches. */
extern struct channel *faultline_channel;
struct run *faultline_run(void);
_Noreturn void faultline_quit(int status);
bool faultline_supervise(void);
void *faultline_map_named(char **environment, const char *prefix);
bool faultline_begin_run(void);
_Noreturn void faultline_end_run(enum ending, int code);
void faultline_report(const void *bytes, size_t count);

/* coverage.c: reads the edge counters. */
void faultline_coverage_share(void);
void faultline_coverage_refuel(int64_t fuel);
void faultline_coverage_collect(struct run *, bool report);
void faultline_charge(int64_t cost);
bool faultline_out_of_fuel(void);
bool faultline_in_program(uintptr_t address);

/* snapshot.c: takes the snapshot and goes back to it. */
extern bool faultline_snapshot_taken;
bool faultline_snapshot_possible(void);
void faultline_snapshot_once(void);
_Noreturn void faultline_snapshot_rewind(void);

/* pages.c: saves and restores memory. */
struct arena {
  char *base, *top, *end, *since_snapshot;
};
extern struct arena faultline_heap, faultline_file_data;
void *faultline_reserve(size_t bytes);
bool faultline_pages_can_scan(void);
void faultline_pages_save(void);
void faultline_pages_watch(void);
void faultline_pages_watch_shadow(uintptr_t start, uintptr_t end);
void faultline_pages_discount(long faults);
bool faultline_pages_restore(void);
bool faultline_pages_tracked(uintptr_t start, uintptr_t end);
bool faultline_pages_adopt(uintptr_t start, uintptr_t end);

/* heap.c: malloc where there is no sanitizer. */
void faultline_heap_check(void);

/* mappings.c: what a run maps, it unmaps. */
long faultline_map(const long *argument);
long faultline_change_mapping(long number, const long *argument);
void faultline_mappings_release(void);
bool faultline_mappings_spoilt(void);

/* files.c and descriptors.c: files in memory. */
struct node {
  char path[200]; /* absolute; empty once unlinked */
  char *data;
  long size, capacity; /* capacity 0: `data` is the batch's copy of the input */
  unsigned mode;
  bool touched;
};
extern unsigned faultline_umask;
void faultline_files_start(void);
void faultline_files_load_input(void);
struct node *faultline_input_node(void);
void faultline_node_touch(struct node *);
bool faultline_node_resize(struct node *, long size);
void faultline_node_stat(struct node *, struct stat *);
long faultline_node_open_real(struct node *, int flags);
void faultline_files_make_real(void);
long faultline_open(int folder, const char *path, int flags, int mode);
long faultline_path_call(long number, const long *argument);

enum file_kind { CLOSED, IN_MEMORY, REAL, SINK, RANDOM };
void faultline_descriptors_start(void);
long faultline_descriptor_add(enum file_kind, struct node *, int real, int flags);
long faultline_descriptor_call(long number, const long *argument);
long faultline_descriptor_map(const long *argument);
enum file_kind faultline_descriptor_kind(int number);
const char *faultline_descriptor_folder(int number);
long faultline_random(char *buffer, long count);
void faultline_descriptors_make_real(void);
void faultline_descriptors_reset(void);

/* scratch.c: files on the real file system. */
void faultline_scratch_write(const char *path, const void *bytes, long count, unsigned mode);
void faultline_scratch_remember(void);
void faultline_scratch_reset(void);

/* signals.c: crashes, and the program's own view of signals. */
bool faultline_is_fatal(int signal);
bool faultline_is_the_run(void);
void faultline_handle(int signal, void (*handler)(int, siginfo_t *, void *));
void faultline_catch_crashes(void);
_Noreturn void faultline_crash(int signal, uintptr_t innermost, int frames);
_Noreturn void faultline_crash_as(uint64_t signature);
long faultline_signal_call(long number, const long *argument, uintptr_t site);
void faultline_signals_make_real(void);

/* hooks.c and recording.c: only in the traced variant. */
WEAK void faultline_hooks_begin(void);
WEAK void faultline_hooks_crash(uintptr_t address);
extern struct recording *faultline_recording;
uint32_t faultline_thread(void);
bool faultline_is_watched(uint64_t point);
uint64_t faultline_show(uint64_t point, uint64_t value);
void faultline_record(uint64_t point, uint64_t value);

/* sanitized.c in a variant with a sanitizer, plain.c in the others. */
extern const bool faultline_sanitized;
uintptr_t faultline_shadow(uintptr_t address);
void faultline_variant_start(void);
void faultline_wrote(void *bytes, size_t count);

#endif
