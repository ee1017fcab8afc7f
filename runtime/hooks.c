/* Sees each value of the traced variant: sums up those that are watched, and intervenes. Sightings
 * go straight into the run's report, so they are there however the run ends. */
#include "runtime.h"

#include <pthread.h>

WEAK int __asan_report_present(void);
WEAK void *__asan_get_report_address(void);

#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

static THREAD_LOCAL uint64_t last_point;
static THREAD_LOCAL uint32_t thread;
static uint32_t thread_count;

/* Of the run under way; NULL before the first. */
static struct account *account KEPT;
static struct run *run KEPT;
static const struct intervention *intervention KEPT;

/* Where each watch's sighting is. An entry counts only if the sighting points back to it, so none
 * needs clearing between runs. */
static uint16_t places[MAX_WATCHES] KEPT;
static uint32_t sighting_count KEPT;

#define channel faultline_channel
#define sightings ((struct sighting *)(account + 1))

uint32_t faultline_thread(void) {
  if (!thread) thread = __atomic_add_fetch(&thread_count, 1, __ATOMIC_RELAXED);
  return thread;
}

void faultline_hooks_begin(void) {
  run = faultline_run();
  intervention = &channel->interventions[run - channel->runs];
  account = (struct account *)(channel->reports + run->report_offset);
  *account = (struct account){0};
  run->report_length = sizeof *account;
  sighting_count = 0;
}

void faultline_hooks_crash(uintptr_t address) {
  if (!account) return;
  account->last_point = last_point;
  account->address = __asan_report_present() ? (uintptr_t)__asan_get_report_address() : address;
  account->thread = faultline_thread();
}

static struct sighting *seen(uint32_t watch) {
  uint32_t place = places[watch % MAX_WATCHES];
  return place < sighting_count && sightings[place].watch == watch ? &sightings[place] : NULL;
}

static struct sighting *first_sighting(uint32_t watch) {
  uint32_t place = __atomic_fetch_add(&sighting_count, 1, __ATOMIC_RELAXED) % MAX_WATCHES;
  sightings[place] = (struct sighting){.watch = watch, .least = INT64_MAX, .most = INT64_MIN};
  places[watch] = place;
  run->report_length = sizeof *account + (place + 1) * sizeof(struct sighting);
  return &sightings[place];
}

static int64_t ordered(const struct watch *watch, uint64_t value) {
  int spare = (64 - watch->bits) & 63;
  if (watch->is_signed) return (int64_t)(value << spare) >> spare;
  return spare ? value << spare >> spare : value ^ (1ULL << 63);
}

static bool within(const struct key_range *range, int64_t value) {
  return value >= range->least && value <= range->most;
}

static void apply_guard(int64_t value) {
  const struct key_range *also = &intervention->also;
  const struct sighting *other = also->watch ? seen(also->watch) : NULL;
  if (!within(&intervention->guard, value)) return;
  if (also->watch && !(other && within(also, other->last))) return;
  account->intervened = true;
  faultline_end_run(EXITED, 0);
}

/* What is done before the snapshot would stay done in every run. */
static bool may_intervene(void) { return faultline_snapshot_taken || !faultline_dispatching; }

static uint64_t observe(uint32_t number, const struct watch *watch, uint64_t value) {
  const struct sighting *subtrahend = watch->minus ? seen(watch->minus) : NULL;
  if (watch->minus && !subtrahend) return value;
  struct sighting *sighting = seen(number) ?: first_sighting(number);
  sighting->count++;
  if (intervention->altered_watch == number && intervention->occurrence == sighting->count &&
      may_intervene()) {
    value = intervention->value;
    account->intervened = true;
  }
  int64_t key = ordered(watch, value);
  if (subtrahend) key = (uint64_t)key - subtrahend->last;
  sighting->nonzero += value != 0;
  sighting->least = lesser(sighting->least, key);
  sighting->most = greater(sighting->most, key);
  sighting->last = key;
  if (sighting->count == watch->occurrence) sighting->then = key;
  if (intervention->guard.watch == number && may_intervene()) apply_guard(key);
  return value;
}

static inline uint32_t first_watch(uint64_t point) {
  if (!account) return 0;
  for (uint32_t slot = point * 0x9e3779b97f4a7c15 >> 49;; slot = (slot + 1) % WATCH_SLOTS) {
    uint32_t number = channel->watch_slots[slot] % MAX_WATCHES;
    if (!number || channel->watches[number].point == point) return number;
  }
}

bool faultline_is_watched(uint64_t point) { return first_watch(point); }

uint64_t faultline_show(uint64_t point, uint64_t value) {
  for (uint32_t number = first_watch(point); number; number = channel->watches[number].next % MAX_WATCHES)
    value = observe(number, &channel->watches[number], value);
  return value;
}

/* Returns the value that the program is to go on with. */
EXPORT uint64_t __faultline_hook(uint64_t point, uint64_t value) {
  last_point = point;
  if (faultline_recording) faultline_record(point, value);
  return first_watch(point) ? faultline_show(point, value) : value;
}

/* A child of the program would write over its parent's results. */
static void leave_to_parent(void) { account = NULL, faultline_recording = NULL; }

__attribute__((constructor(101))) static void start(void) {
  faultline_thread();
  pthread_atfork(NULL, NULL, leave_to_parent);
}
