/* Turns the edge counters of a finished run into its cost, its path hash and its trace.
 *
 * A counter that would wrap goes back to 128 and takes 128 from its image's fuel. So the counters'
 * sum plus the fuel used is the exact number of edges taken: a cost that needs no clock. */
#include "runtime.h"

enum { MAX_IMAGES = 128 };

typedef uint8_t line __attribute__((vector_size(32)));
typedef uint64_t line_words __attribute__((vector_size(32)));

static struct image {
  char *base;
  line *counters;
  int64_t *fuel; /* follows the counters */
} images[MAX_IMAGES] KEPT;
static int image_count KEPT;

#define EACH_IMAGE(image) for (struct image *image = images; image < images + image_count; image++)

EXPORT void __faultline_add_image(void *base, void *counters, int64_t *fuel) {
  if (image_count < MAX_IMAGES) images[image_count++] = (struct image){base, counters, fuel};
}

/* Shared memory outlives a run that is killed, and is left out of the snapshot. */
void faultline_coverage_share(void) {
  uint32_t edges = 0;
  EACH_IMAGE(image) {
    long bytes = (char *)image->fuel - (char *)image->counters;
    KERNEL(mmap, image->counters, page_up(bytes + sizeof(int64_t)), PROT_READ | PROT_WRITE,
           MAP_FIXED | MAP_SHARED | MAP_ANONYMOUS, -1);
    edges += bytes;
  }
  faultline_channel->edge_count = edges;
}

void faultline_coverage_refuel(int64_t fuel) { EACH_IMAGE(image) * image->fuel = fuel; }

void faultline_charge(int64_t cost) {
  if (image_count) *images[0].fuel -= cost;
}

bool faultline_out_of_fuel(void) {
  EACH_IMAGE(image) if (*image->fuel < 0) return true;
  return false;
}

bool faultline_in_program(uintptr_t address) {
  EACH_IMAGE(image)
  if (address >= (uintptr_t)image->base && address < (uintptr_t)image->counters) return true;
  return false;
}

#define INLINE static inline __attribute__((always_inline))
#define ANY(value) (__builtin_reduce_or((line_words)(value)) != 0)

/* Each step adds the difference between one bucket's bit and the next. */
INLINE void put_in_buckets(line *hits) {
  line n = *hits;
  *hits = ((line)(n >= 1) & 1) + ((line)(n >= 2) & 1) + ((line)(n >= 3) & 2) +
          ((line)(n >= 4) & 4) + ((line)(n >= 8) & 8) + ((line)(n >= 16) & 16) +
          ((line)(n >= 32) & 32) + ((line)(n >= 128) & 64);
}

/* The lines that this run touched, in buckets. Most runs show nothing new and never need them. */
enum { MAX_TOUCHED = RUN_REPORT_BYTES / sizeof(uint32_t) / sizeof(line) };
static struct touched {
  line buckets[MAX_TOUCHED];
  uint32_t first_edge[MAX_TOUCHED];
} touched KEPT;

static void report_trace(int line_count, bool remember) {
  for (int i = 0; i < line_count; i++) {
    uint32_t words[sizeof(line)], count = 0;
    for (unsigned lane = 0; lane < sizeof(line); lane++) {
      uint32_t edge = touched.first_edge[i] + lane, bucket = touched.buckets[i][lane];
      words[count] = edge << 8 | bucket;
      count += bucket != 0;
      if (remember) faultline_channel->reported[edge] |= bucket;
    }
    faultline_report(words, count * sizeof *words);
  }
}

INLINE void collect(struct run *run, bool report) {
  const line *reported = (const line *)faultline_channel->reported;
  line fresh = {0};
  line_words hash = {0};
  int64_t cost = 0;
  int line_count = 0;
  uint32_t index = 0;
  EACH_IMAGE(image) {
    cost += run->fuel - *image->fuel;
    line *end = (line *)image->fuel;
    int first_line = line_count;
    /* Whether a line was touched is hard to predict, so this pass has no branch on it. */
    for (line *at = image->counters; at < end && line_count < MAX_TOUCHED; at++) {
      touched.first_edge[line_count] = at - image->counters;
      line_count += ANY(*at);
    }
    for (int i = first_line; i < line_count; i++) {
      uint32_t position = index + touched.first_edge[i];
      line *at = image->counters + touched.first_edge[i], hits = *at;
      *at = (line){0};
      typedef uint16_t wide __attribute__((vector_size(2 * sizeof(line))));
      cost += __builtin_reduce_add(__builtin_convertvector(hits, wide));
      put_in_buckets(&hits);
      fresh |= hits & ~reported[position];
      line_words scrambled = ((line_words)hits + position) * 0x9e3779b97f4a7c15;
      hash += (scrambled ^ scrambled >> 29) * (2 * position + 0x632be59bd9b4e019);
      touched.buckets[i] = hits;
      touched.first_edge[i] = position * sizeof(line);
    }
    index += end - image->counters;
  }
  run->cost = cost;
  run->path = mix(mix(mix(mix(0, hash[0]), hash[1]), hash[2]), hash[3]);
  bool exited = run->ending == EXITED;
  bool wanted = run->tracing == ALWAYS || (run->tracing == IF_NEW && (!exited || ANY(fresh)));
  if (report && wanted) report_trace(line_count, exited);
}

__attribute__((target("avx2"))) static void collect_with_avx2(struct run *run, bool report) {
  collect(run, report);
}

/* Also clears the counters for the next run. */
void faultline_coverage_collect(struct run *run, bool report) {
  if (__builtin_cpu_supports("avx2"))
    collect_with_avx2(run, report);
  else
    collect(run, report);
}
