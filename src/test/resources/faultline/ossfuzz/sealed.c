/* A harness whose inputs end in a checksum that is never compared, only used as an index. So no
 * input gets past it unless the custom mutator or crossover has sealed it. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

enum { SEAL = 8 };
static uint64_t key;

__attribute__((constructor)) static void announce(void) { puts("loaded"), fflush(stdout); }

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  key = 0xcbf29ce484222325;
  return 0;
}

static uint64_t hash(const uint8_t *data, size_t size) {
  if (!key) exit(1); /* Not initialised. */
  uint64_t sum = key;
  while (size--) sum = (sum ^ *data++) * 0x100000001b3;
  return sum;
}

static size_t seal(uint8_t *data, size_t size) {
  uint64_t sum = hash(data, size);
  memcpy(data + size, &sum, SEAL);
  return size + SEAL;
}

#ifdef MUTATOR
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  puts("mutating"), fflush(stdout);
  if (seed % 500 == 0) abort();
  return seal(data, LLVMFuzzerMutate(data, size > SEAL ? size - SEAL : size, max_size - SEAL));
}
#else
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed) {
  if (!size || !other_size) return 0;
  out[0] = data[seed % size], out[1] = other[seed / 256 % other_size];
  return seal(out, 2);
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size <= SEAL) return 0;
  uint64_t given;
  memcpy(&given, data + size - SEAL, SEAL);
  static const char is_sealed[65] = {[0] = 1};
  if (is_sealed[__builtin_popcountll(given ^ hash(data, size - SEAL))] && data[0] == 'B') abort();
  return 0;
}
