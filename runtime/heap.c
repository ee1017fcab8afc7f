/* malloc for the variants without a sanitizer.
 *
 * Blocks come from one arena, in order, so a run's heap is one compact range that is cleared in a
 * single sweep, and it needs no system call. A program that brings its own allocator keeps it.
 *
 * A canary byte follows each block, and is looked at when the block is freed or the run ends. So
 * every run finds a write past a heap block, not only the few that the checked variant repeats. */
#include "runtime.h"

#include <string.h>
#include <sys/single_threaded.h>

#define ARENA_BYTES (1L << 32)
/* A larger request fails, as it does in the checked variant. */
#define MAX_BLOCK (1L << 30)
#define IN_USE 0x5ca1ab1e
enum {
  CANARY = 0xa5,
  /* From here on, pages that the kernel clears on demand are cheaper than clearing them all. */
  MAPPED_BYTES = 512 << 10,
  CLASS_COUNT = 64,
  /* Clearing this much takes about as long as one edge of a program does. */
  BYTES_PER_COST = 64,
  /* Most of a very large block is never touched. */
  MAPPED_BYTES_PER_COST = 128,
};

struct header {
  uint32_t capacity, size;
  uint32_t shift; /* from the start of the underlying block, for an aligned one */
  uint32_t state;
};

static struct header *free_blocks[CLASS_COUNT];
static bool locked;

static void lock(void) {
  if (__libc_single_threaded) return;
  while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE)) KERNEL(sched_yield, 0);
}

static void unlock(void) { __atomic_clear(&locked, __ATOMIC_RELEASE); }

/* Steps of 16 bytes up to 128, then four steps to each doubling. */
static size_t round_up(size_t size, int *size_class) {
  size_t last = size ? size - 1 : 0;
  int step_bits = last < 128 ? 4 : 61 - __builtin_clzl(last);
  *size_class = (last >> step_bits) + 4 * (step_bits - 4);
  return ((last >> step_bits) + 1) << step_bits;
}

/* Before any snapshot, which has to know where the arena is. The loader may allocate sooner. */
__attribute__((constructor)) static void reserve_arena(void) {
  if (faultline_heap.base) return;
  char *base = faultline_reserve(ARENA_BYTES);
  faultline_heap = (struct arena){base, base, base + ARENA_BYTES, base};
}

static struct header *take(size_t capacity, int size_class) {
  struct arena *heap = &faultline_heap;
  struct header *block = free_blocks[size_class];
  if (block) {
    free_blocks[size_class] = *(struct header **)(block + 1);
    return block;
  }
  if (!heap->base) reserve_arena();
  if (heap->end - heap->top < 2 * MAPPED_BYTES) return NULL;
  block = (struct header *)heap->top;
  heap->top += sizeof *block + capacity;
  /* Not for small blocks: libc takes some only when it really prints. */
  if (capacity > PAGE) faultline_charge(capacity / BYTES_PER_COST);
  return block;
}

static void *hand_out(struct header *block, size_t size) {
  block->size = size;
  /* In a mapped block, it would be the only reason to touch its last page. */
  if (block->capacity <= MAPPED_BYTES) ((uint8_t *)(block + 1))[size] = CANARY;
  return block + 1;
}

static void check_canary(struct header *block) {
  if (block->capacity > MAPPED_BYTES || ((uint8_t *)(block + 1))[block->size] == CANARY) return;
  /* The damage was done elsewhere, and the block's size is the best clue to where. */
  if (faultline_channel) faultline_crash_as(mix(CANARY, block->size));
}

void faultline_heap_check(void) {
  for (char *at = faultline_heap.since_snapshot; at < faultline_heap.top;) {
    struct header *block = (struct header *)at;
    if (block->size >= block->capacity || block->capacity > MAPPED_BYTES) return;
    if (block->state == IN_USE) check_canary(block);
    at += sizeof *block + block->capacity;
  }
}

/* Stopping here spares the run that would go on to fill hundreds of megabytes. */
static size_t mapped_capacity(size_t size) {
  faultline_charge(size / MAPPED_BYTES_PER_COST);
  if (faultline_out_of_fuel()) __builtin_trap();
  return page_up(size + 1 + sizeof(struct header)) - sizeof(struct header);
}

static void *allocate(size_t size) {
  struct header *block = NULL;
  size_t capacity = 0;
  if (size < MAPPED_BYTES) {
    int size_class;
    capacity = round_up(size + 1, &size_class);
    lock();
    block = take(capacity, size_class);
    unlock();
  } else if (size <= MAX_BLOCK) {
    capacity = mapped_capacity(size);
    block = mmap(NULL, sizeof *block + capacity, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (block == MAP_FAILED) block = NULL;
  }
  if (!block) return errno = ENOMEM, NULL;
  *block = (struct header){capacity, 0, 0, IN_USE};
  return hand_out(block, size);
}

/* A double free, a wild free or an overflow into the header is a crash, as it is with libc's. */
static struct header *header_of(void *memory) {
  struct header *block = (struct header *)memory - 1;
  if (block->state != IN_USE || block->size >= block->capacity) __builtin_abort();
  check_canary(block);
  return block;
}

static void release(void *memory) {
  if (!memory) return;
  struct header *block = header_of(memory);
  block->state = 0;
  if (block->shift) {
    release((char *)memory - block->shift);
  } else if (block->capacity > MAPPED_BYTES) {
    munmap(block, sizeof *block + block->capacity);
  } else {
    int size_class;
    round_up(block->capacity, &size_class);
    lock();
    *(struct header **)memory = free_blocks[size_class];
    free_blocks[size_class] = block;
    unlock();
  }
}

static void *allocate_aligned(size_t alignment, size_t size) {
  if (alignment <= sizeof(struct header)) return allocate(size);
  char *outer = allocate(size > MAX_BLOCK || alignment > MAX_BLOCK ? SIZE_MAX : size + alignment + 1);
  if (!outer) return NULL;
  char *inner = outer + alignment - (uintptr_t)outer % alignment;
  struct header *block = (struct header *)inner - 1;
  *block = (struct header){size + 1, 0, inner - outer, IN_USE};
  return hand_out(block, size);
}

/* Copying would touch every page of a block that may be mostly untouched. */
static void *remap(struct header *block, size_t size) {
  size_t capacity = mapped_capacity(size);
  block = mremap(block, sizeof *block + block->capacity, sizeof *block + capacity, MREMAP_MAYMOVE);
  if (block == MAP_FAILED) return NULL;
  block->capacity = capacity;
  return hand_out(block, size);
}

WEAK void *malloc(size_t size) { return allocate(size); }

WEAK void free(void *memory) { release(memory); }

WEAK void *calloc(size_t count, size_t size) {
  void *memory = allocate(__builtin_mul_overflow(count, size, &size) ? SIZE_MAX : size);
  return memory && size < MAPPED_BYTES ? memset(memory, 0, size) : memory;
}

WEAK void *realloc(void *memory, size_t size) {
  if (!memory) return allocate(size);
  if (!size) return release(memory), NULL;
  struct header *block = header_of(memory);
  if (size < block->capacity) return hand_out(block, size);
  if (block->capacity > MAPPED_BYTES && !block->shift && size <= MAX_BLOCK) return remap(block, size);
  void *larger = allocate(size);
  if (!larger) return NULL;
  faultline_charge(block->size / BYTES_PER_COST);
  memcpy(larger, memory, block->size);
  release(memory);
  return larger;
}

WEAK size_t malloc_usable_size(void *memory) { return memory ? header_of(memory)->size : 0; }

WEAK void *memalign(size_t alignment, size_t size) { return allocate_aligned(alignment, size); }

WEAK void *aligned_alloc(size_t alignment, size_t size) { return allocate_aligned(alignment, size); }

WEAK void *valloc(size_t size) { return allocate_aligned(PAGE, size); }

WEAK void *pvalloc(size_t size) { return allocate_aligned(PAGE, page_up(size)); }

WEAK int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
  void *memory = allocate_aligned(alignment, size);
  if (memory) *result = memory;
  return memory ? 0 : ENOMEM;
}
