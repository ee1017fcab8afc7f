/* Counts what the counted variant runs, straight into a file that all its processes share. So the
 * counts take in the start-up, children and runs that crash, and a run has nothing to report. */
#include "runtime.h"

static struct tally *tally;
/* Stands for the input of the run under way; 0 before the first. */
static uint64_t witness KEPT;

/* Before any constructor, since those are counted too. */
static void on_load(int argc, char **argv, char **environment) {
  (void)argc, (void)argv;
  tally = faultline_map_named(environment, "FAULTLINE_TALLY=");
}
__attribute__((section(".preinit_array"), used)) static void (*preinit)(int, char **, char **) = on_load;

void faultline_hooks_begin(void) {
  if (!tally) return;
  const struct run *run = faultline_run();
  const uint8_t *input = faultline_channel->inputs + run->input_offset;
  witness = tally->salt;
  for (uint32_t i = 0; i < run->input_length; i++) witness = (witness ^ input[i]) * 0x100000001b3;
}

/* A probe is its unit's key, and then its first cell within the unit. */
static uint64_t *cells_of(uint64_t probe) {
  uint32_t key = probe >> 32;
  for (uint32_t slot = key; tally && tally->units[slot % TALLY_SLOTS].start; slot++)
    if (tally->units[slot % TALLY_SLOTS].key == key)
      return (uint64_t *)tally + tally->units[slot % TALLY_SLOTS].start + (uint32_t)probe;
  return NULL;
}

EXPORT void __faultline_count(uint64_t probe) {
  uint64_t *count = cells_of(probe);
  if (count) ++*count;
}

static void widen(struct span *span, uint64_t value) {
  if (~value > span->least_inverted) span->least_inverted = ~value;
  if (value > span->most) span->most = value;
}

/* Flipping the `sign` bit puts values with a sign in order. */
EXPORT void __faultline_decide(uint64_t probe, uint64_t way, uint64_t sign, uint64_t left,
                               uint64_t right) {
  struct fork *fork = (struct fork *)cells_of(probe);
  if (!fork) return;
  fork->ways[way]++;
  widen(&fork->left, left ^ sign);
  widen(&fork->right, right ^ sign);
  if (faultline_snapshot_taken || !faultline_dispatching) fork->witness = witness;
}

/* `cases` starts with their number. The default is way 0. */
EXPORT void __faultline_select(uint64_t probe, const uint64_t *cases, uint64_t sign,
                               uint64_t value) {
  uint64_t way = cases[0];
  while (way && cases[way] != value) way--;
  __faultline_decide(probe, way, sign, value, value);
}
