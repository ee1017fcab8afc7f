/* Lets a run map memory, and unmaps it afterwards. The snapshot's own mappings stay as they are. */
#include "runtime.h"

enum {
  MAX_MAPPINGS = 128,
  /* Clearing more than this by hand is slower than a fresh worker. */
  MAX_CLEARED = 4 << 20,
  MAX_COUNTED = 1 << 30,
};

static struct mapping {
  uintptr_t start, end;
  bool on_demand; /* each page in it that is resident took a page fault to get there */
} mappings[MAX_MAPPINGS] KEPT;
static int mapping_count KEPT;
/* This run changed what cannot be changed back, and is its worker's last. */
static bool spoilt KEPT;

static struct mapping *mapping_around(uintptr_t start, uintptr_t end) {
  for (struct mapping *it = mappings; it < mappings + mapping_count; it++)
    if (it->start <= start && end <= it->end) return it;
  return NULL;
}

static long remember(long start, long length, bool on_demand) {
  if (failed(start) || start == ESCAPE) return start;
  faultline_pages_watch_shadow(start, start + length);
  if (mapping_count == MAX_MAPPINGS)
    spoilt = true;
  else
    mappings[mapping_count++] = (struct mapping){start, page_up(start + length), on_demand};
  return start;
}

static void forget(struct mapping *mapping, uintptr_t start, uintptr_t end) {
  struct mapping old = *mapping;
  *mapping = mappings[--mapping_count];
  if (old.start < start) remember(old.start, start - old.start, old.on_demand);
  if (end < old.end) remember(end, old.end - end, old.on_demand);
}

/* Faults in memory that is about to go are no sign of a newly dirty page in the snapshot. */
static void discount_faults(uintptr_t start, uintptr_t end) {
  static unsigned char resident[4096] KEPT;
  long count = 0;
  for (; start < end; start += sizeof resident * PAGE) {
    long pages = lesser((end - start) / PAGE, sizeof resident);
    if (end - start > MAX_COUNTED || KERNEL(mincore, start, pages * PAGE, resident)) break;
    while (pages--) count += resident[pages] & 1;
  }
  faultline_run()->fresh_pages += count;
  faultline_pages_discount(count);
}

/* Dropping a page would hide it from the search for dirty ones, so it is overwritten instead. */
static bool clear_in_place(uintptr_t start, uintptr_t end) {
  if (end - start > MAX_CLEARED || !faultline_pages_tracked(start, end)) return false;
  zero_bytes((void *)start, end - start);
  return true;
}

static bool is_file_data(uintptr_t address) {
  return (char *)address >= faultline_file_data.base && (char *)address < faultline_file_data.end;
}

long faultline_map(const long *argument) {
  uintptr_t start = argument[0], end = page_up(start + argument[1]);
  long protection = argument[2], flags = argument[3];
  if (protection & PROT_WRITE && (flags & MAP_SHARED || protection & PROT_EXEC)) return ESCAPE;
  bool anonymous = flags & MAP_ANONYMOUS;
  bool replaces_snapshot =
      faultline_snapshot_taken && flags & MAP_FIXED && !mapping_around(start, end);
  if (replaces_snapshot) {
    /* A sanitizer's allocator grows this way, in every run, into space that it reserved. */
    bool plain = anonymous && protection == (PROT_READ | PROT_WRITE);
    if (plain && clear_in_place(start, end)) return start;
    if (!plain || !faultline_pages_adopt(start, end)) spoilt = true;
  }
  long mapped = anonymous ? pass_on(SYS_mmap, argument) : faultline_descriptor_map(argument);
  if (!faultline_snapshot_taken || flags & MAP_FIXED || is_file_data(mapped)) return mapped;
  anonymous |= faultline_descriptor_kind(argument[4]) == IN_MEMORY;
  return remember(mapped, argument[1], anonymous && !(flags & (MAP_POPULATE | MAP_LOCKED)));
}

long faultline_change_mapping(long number, const long *argument) {
  uintptr_t start = argument[0], end = page_up(start + argument[1]);
  if (number == SYS_mprotect && argument[2] & PROT_WRITE && argument[2] & PROT_EXEC) return ESCAPE;
  if (is_file_data(start)) return number == SYS_mremap ? -ENOMEM : 0;
  if (!faultline_snapshot_taken) return pass_on(number, argument);
  struct mapping *own = mapping_around(start, end);
  if (!own) {
    if (number == SYS_munmap) return 0; /* the next run needs it again */
    if (number == SYS_madvise && (argument[2] != MADV_DONTNEED || clear_in_place(start, end)))
      return 0;
    spoilt = true;
  }
  bool on_demand = own && own->on_demand;
  if (on_demand && number == SYS_munmap) discount_faults(start, end);
  long result = pass_on(number, argument);
  if (own && !failed(result) && (number == SYS_munmap || number == SYS_mremap)) {
    forget(own, start, end);
    if (number == SYS_mremap) remember(result, argument[2], on_demand);
  }
  return result;
}

void faultline_mappings_release(void) {
  while (mapping_count) {
    struct mapping last = mappings[--mapping_count];
    if (last.on_demand) discount_faults(last.start, last.end);
    KERNEL(munmap, last.start, last.end - last.start);
  }
}

bool faultline_mappings_spoilt(void) { return spoilt; }
