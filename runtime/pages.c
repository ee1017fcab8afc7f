/* Saves all private writable memory at the snapshot, and restores the pages that runs dirty.
 *
 * A worker shares its pages with the holder until it writes to them, so a page that the kernel's
 * page map calls exclusive is a dirty one. That covers the kernel's own writes and needs no signal
 * handler. The first write to a page is a page fault, so the map is read again only after a run in
 * which the process's fault count rose. A page once dirty is restored after every run, until doing
 * so has cost more than a fresh worker would. */
#include "runtime.h"

#include <sys/ioctl.h>
#include <sys/resource.h>

enum {
  MAX_REGIONS = 1024,
  MAX_SAVED = 1 << 20, /* pages */
  MAX_DIRTY = 1 << 15,
  /* Beyond this a region, such as a sanitizer's shadow, is searched for its few pages in use. */
  SPARSE_BYTES = 16 << 20,
  /* In page copies: what a fresh worker costs, and each fault that it would have to take again. */
  FORK_COST = 50000,
  FAULT_COST = 100,
  /* Pages dirtied by a worker's first runs are taken to be dirtied by most. */
  TYPICAL_RUNS = 8,
};

/* Only a sanitizer's shadow is this large. Even a search of it takes as long as twenty runs, so
 * just the shadow of the memory in use is watched. */
#define SHADOW_BYTES (1L << 36)

/* Bits of a page map entry: Documentation/admin-guide/mm/pagemap.rst in Linux. */
#define EXCLUSIVE (1UL << 56)
#define FILE_PAGE (1UL << 61)
#define SWAPPED (1UL << 62)
#define PRESENT (1UL << 63)

/* PAGEMAP_SCAN of Linux 6.7, which older kernel headers lack. */
struct scan {
  uint64_t size, flags, start, end, walk_end, vector, vector_length, max_pages;
  uint64_t inverted, all_of, any_of, returned;
};
#define SCAN _IOWR('f', 16, struct scan)
enum { SCAN_PRESENT = 1 << 3, SCAN_SWAPPED = 1 << 4 };

struct range {
  uintptr_t start, end;
};

struct ranges {
  long count;
  struct range all[MAX_REGIONS];
};

struct page {
  char *address;
  const char *saved; /* NULL: it held zeroes */
};

/* Bump allocators. What lies past their top at the snapshot is not saved. */
struct arena faultline_heap, faultline_file_data;

static struct ranges regions KEPT, shadows KEPT, reserved KEPT, read_only KEPT;
static struct range left_out[3] KEPT;
static struct page *saved KEPT, *dirty KEPT;
static long saved_count KEPT, dirty_count KEPT;
static long faults KEPT, discounted KEPT, runs KEPT, typical_count KEPT, wasted KEPT;
static bool incomplete KEPT;
static uint64_t entries[SPARSE_BYTES / PAGE] KEPT;

extern char __start_faultline_kept[], __stop_faultline_kept[];

void *faultline_reserve(size_t bytes) {
  long mapped = KERNEL(mmap, NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
  if (failed(mapped)) faultline_quit(1);
  return (void *)mapped;
}

static bool open_page_map(void) {
  long file = KERNEL(open, "/proc/self/pagemap", O_RDONLY);
  KERNEL(dup3, file, PAGE_MAP, O_CLOEXEC);
  return KERNEL(close, file) == 0;
}

bool faultline_pages_can_scan(void) {
  struct scan nothing = {.size = sizeof nothing};
  return open_page_map() && (!faultline_sanitized || KERNEL(ioctl, PAGE_MAP, SCAN, &nothing) == 0);
}

typedef void page_visitor(char *address, uint64_t entry);

static void visit_all(uintptr_t start, uintptr_t end, page_visitor *visit) {
  for (long count; start < end; start += count * PAGE) {
    count = lesser(end - start, SPARSE_BYTES) / PAGE;
    long bytes = count * sizeof *entries;
    if (KERNEL(pread64, PAGE_MAP, entries, bytes, start / PAGE * sizeof *entries) != bytes)
      incomplete = true;
    for (long i = 0; i < count; i++)
      if (entries[i] & (PRESENT | SWAPPED)) visit((char *)start + i * PAGE, entries[i]);
  }
}

static void visit_pages_in_use(struct range region, page_visitor *visit) {
  while (region.end - region.start > SPARSE_BYTES) {
    struct {
      uint64_t start, end, categories;
    } found[64];
    struct scan scan = {.size = sizeof scan,
                        .start = region.start,
                        .end = region.end,
                        .vector = (uintptr_t)found,
                        .vector_length = sizeof found / sizeof *found,
                        .any_of = SCAN_PRESENT | SCAN_SWAPPED};
    long count = KERNEL(ioctl, PAGE_MAP, SCAN, &scan);
    if (count < 0) break;
    for (long first = 0, last; first < count; first = last + 1) {
      for (last = first; last + 1 < count && found[last + 1].start - found[last].end < 128 * PAGE;)
        last++; /* one read across a small gap is cheaper than two */
      visit_all(found[first].start, found[last].end, visit);
    }
    region.start = scan.walk_end;
  }
  visit_all(region.start, region.end, visit);
}

#define EACH_RANGE(it, list) for (struct range *it = (list).all; it < (list).all + (list).count; it++)

static void append_range(struct ranges *list, uintptr_t start, uintptr_t end) {
  if (list->count == MAX_REGIONS)
    incomplete = true;
  else
    list->all[list->count++] = (struct range){start, end};
}

/* Joins it to a range that lies within `gap`, if there is one. */
static void add_range(struct ranges *list, uintptr_t start, uintptr_t end, uintptr_t gap) {
  EACH_RANGE(it, *list) {
    if (it->start <= end + gap && start <= it->end + gap) {
      *it = (struct range){lesser(it->start, start), greater(it->end, end)};
      return;
    }
  }
  append_range(list, start, end);
}

static bool within(struct ranges *list, uintptr_t start, uintptr_t end) {
  EACH_RANGE(it, *list) if (it->start <= start && end <= it->end) return true;
  return false;
}

void faultline_pages_watch_shadow(uintptr_t start, uintptr_t end) {
  if (!faultline_sanitized) return;
  uintptr_t first = faultline_shadow(start), last = faultline_shadow(end - 1);
  if (first <= last) add_range(&shadows, first & -PAGE, page_up(last + 1), 16 * PAGE);
}

static void note_saved(char *address, uint64_t entry) {
  (void)entry;
  if (saved_count == MAX_SAVED)
    incomplete = true;
  else
    saved[saved_count++].address = address;
}

static void add_region(uintptr_t start, uintptr_t end, bool from_file) {
  if (start >= end) return;
  for (size_t i = 0; i < sizeof left_out / sizeof *left_out; i++) {
    if (left_out[i].start < end && start < left_out[i].end) {
      add_region(start, left_out[i].start, from_file);
      add_region(left_out[i].end, end, from_file);
      return;
    }
  }
  append_range(&regions, start, end);
  if (end - start < SHADOW_BYTES) faultline_pages_watch_shadow(start, end);
  if (from_file) /* a page not yet read does not hold zeroes */
    for (uintptr_t page = start; page < end; page += PAGE) note_saved((char *)page, 0);
  else
    visit_pages_in_use((struct range){start, end}, note_saved);
}

static uintptr_t read_hex(char **text) {
  uintptr_t value = 0;
  for (char c; (c = *(*text)++) != '-' && c != ' ' && c != ':';)
    value = value * 16 + (c <= '9' ? c - '0' : c - 'a' + 10);
  return value;
}

/* A line of /proc/self/maps is `start-end permissions offset major:minor inode name`. */
static void add_mapping(char *text, char *line_end) {
  uintptr_t start = read_hex(&text), end = read_hex(&text);
  bool writable = after_prefix(text, "rw-p"), inaccessible = after_prefix(text, "---p");
  text += sizeof "rw-p";
  for (int field = 0; field < 3; field++) read_hex(&text);
  bool from_file = *text != '0';
  if (after_prefix(line_end - text_length("[stack]"), "[stack]")) {
    struct rlimit stack;
    KERNEL(getrlimit, RLIMIT_STACK, &stack);
    if (stack.rlim_cur < 1UL << 30) start = end - page_up(stack.rlim_cur); /* it may yet grow */
  }
  if (writable) add_region(start, end, from_file);
  if (inaccessible && !from_file) add_range(&reserved, start, end, 0);
  if (!writable && !inaccessible && from_file && end - start < SPARSE_BYTES)
    add_range(&read_only, start, end, 0);
}

static struct range unused_part(struct arena arena) {
  return (struct range){page_up((uintptr_t)arena.top), (uintptr_t)arena.end};
}

void faultline_pages_save(void) {
  static char maps[256 << 10] KEPT;
  long file = KERNEL(open, "/proc/self/maps", O_RDONLY), length = 0;
  for (long count; (count = KERNEL(read, file, maps + length, sizeof maps - length)) > 0;)
    length += count;
  KERNEL(close, file);
  incomplete = !open_page_map() || length == 0 || length == sizeof maps;

  /* These are mapped after the list was read, and so are not in it. */
  saved = faultline_reserve(MAX_SAVED * sizeof *saved);
  dirty = faultline_reserve(MAX_DIRTY * sizeof *dirty);
  faultline_heap.since_snapshot = faultline_heap.top;
  left_out[0] = (struct range){(uintptr_t)__start_faultline_kept, (uintptr_t)__stop_faultline_kept};
  left_out[1] = unused_part(faultline_heap);
  left_out[2] = unused_part(faultline_file_data);
  for (char *line = maps, *at = maps; at < maps + length; at++)
    if (*at == '\n') add_mapping(line, at), line = at + 1;

  char *copy = faultline_reserve(saved_count * PAGE);
  for (long i = 0; i < saved_count; i++, copy += PAGE) {
    copy_bytes(copy, saved[i].address, PAGE);
    saved[i].saved = copy;
  }
}

/* In a new worker. The page map is the process's own. */
void faultline_pages_watch(void) {
  enum { POPULATE_READ = 22 }; /* Linux 5.14 */
  incomplete |= !open_page_map();
  /* Or the first use of each stretch of code would be a fault, and cause a search. */
  EACH_RANGE(it, read_only) KERNEL(madvise, it->start, lesser(it->end - it->start, 4 << 20), POPULATE_READ);
}

static void note_dirty(char *address, uint64_t entry) {
  if (entry & FILE_PAGE || !(entry & (EXCLUSIVE | SWAPPED))) return;
  if (dirty_count == MAX_DIRTY) {
    incomplete = true;
    return;
  }
  long low = 0;
  for (long high = saved_count; low < high;) {
    long middle = (low + high) / 2;
    if (saved[middle].address < address)
      low = middle + 1;
    else
      high = middle;
  }
  bool was_saved = low < saved_count && saved[low].address == address;
  dirty[dirty_count++] = (struct page){address, was_saved ? saved[low].saved : NULL};
}

static long fault_count(void) {
  struct rusage usage;
  KERNEL(getrusage, RUSAGE_THREAD, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

void faultline_pages_discount(long harmless_faults) {
  faults += harmless_faults, discounted += harmless_faults;
}

/* False if this worker had better give way to a fresh one. */
bool faultline_pages_restore(void) {
  bool rescan = fault_count() != faults;
  if (rescan) {
    dirty_count = 0;
    EACH_RANGE(it, regions)
    if (!faultline_sanitized || it->end - it->start < SHADOW_BYTES) visit_pages_in_use(*it, note_dirty);
    EACH_RANGE(it, shadows) visit_pages_in_use(*it, note_dirty);
  }
  if (++runs <= TYPICAL_RUNS) typical_count = dirty_count;
  wasted += dirty_count - typical_count;
  if (incomplete || wasted > FORK_COST + FAULT_COST * (faults - discounted)) return false;

  char *heap_used = faultline_heap.top;
  for (struct page *page = dirty; page < dirty + dirty_count; page++) {
    if (page->saved)
      copy_bytes(page->address, page->saved, PAGE);
    else
      zero_bytes(page->address, PAGE);
  }
  /* A little more than was handed out, for what overflowed the last block. */
  if (heap_used) zero_bytes(faultline_heap.top, heap_used - faultline_heap.top + 512);
  if (rescan) faults = fault_count();
  return true;
}

bool faultline_pages_tracked(uintptr_t start, uintptr_t end) { return within(&regions, start, end); }

/* Restores from now on a range that was only reserved at the snapshot, as if it had held zeroes. */
bool faultline_pages_adopt(uintptr_t start, uintptr_t end) {
  if (!within(&reserved, start, end)) return false;
  add_range(&regions, start, end, 0);
  faultline_pages_watch_shadow(start, end);
  return true;
}
