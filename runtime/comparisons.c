/* Logs what the comparing variant compares, from the first touch of the input. */
#include "runtime.h"

#include <string.h>

enum {
  /* Each site logs its first few distinct pairs; more would only be a loop counting. A table of
   * keywords is searched from one site, so byte strings get more. */
  INTEGER_PAIRS = 24,
  BYTES_PAIRS = 200,
  MAX_OPERAND = 32,
  SLOTS = 1 << 16,
};

/* A helper such as operator== compares for its callers, and each of them is a site of its own. The
 * program keeps frame pointers, and runs at the same address every time. */
#pragma clang diagnostic ignored "-Wframe-address"
#define WITH_CALLER(site) mix(site, (uintptr_t)__builtin_return_address(1))

static uint8_t logged_at_site[SLOTS];
static uint16_t logged_pairs[SLOTS];

static bool is_new(uint32_t site, uint64_t pair, int limit) {
  if (!faultline_channel || (faultline_dispatching && !faultline_snapshot_taken)) return false;
  uint8_t *count = &logged_at_site[mix(0, site) % SLOTS];
  if (*count >= limit) return false;
  pair = mix(pair, site);
  uint16_t *slot = &logged_pairs[pair % SLOTS], tag = pair >> 48 | 1;
  if (*slot == tag) return false;
  *slot = tag, ++*count;
  return true;
}

static void log_pair(struct comparison head, const void *left, const void *right) {
  uint8_t record[sizeof head + 2 * MAX_OPERAND];
  memcpy(record, &head, sizeof head);
  memcpy(record + sizeof head, left, head.left_length);
  memcpy(record + sizeof head + head.left_length, right, head.right_length);
  faultline_report(record, sizeof head + head.left_length + head.right_length);
}

EXPORT void __faultline_compare(uint32_t site, uint32_t kind, uint32_t right_is_constant,
                                uint32_t width, uint64_t left, uint64_t right) {
  if (kind == EQUALITY && !right_is_constant) site = WITH_CALLER(site);
  if (is_new(site, mix(mix(0, left), right), INTEGER_PAIRS))
    log_pair((struct comparison){site, kind, right_is_constant, width, width}, &left, &right);
}

EXPORT void __faultline_switch(uint32_t site, uint32_t width, uint64_t value, uint32_t case_count,
                               const uint64_t *cases) {
  if (!is_new(site, value, case_count > 16 ? 4 : INTEGER_PAIRS / 2)) return;
  for (uint32_t i = 0; i < case_count; i++)
    log_pair((struct comparison){site, EQUALITY, true, width, width}, &value, &cases[i]);
}

static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t count) {
  while (count--) hash = mix(hash, *bytes++);
  return hash;
}

/* A project's own comparison function may accept NULL. */
EXPORT void __faultline_compare_bytes(uint32_t site, uint32_t is_text, uint32_t right_is_constant,
                                      const void *left, const void *right, uint64_t limit) {
  if (!left || !right) return;
  if (!right_is_constant) site = WITH_CALLER(site);
  if (limit > MAX_OPERAND) limit = MAX_OPERAND;
  size_t left_length = is_text ? strnlen(left, limit) : limit;
  size_t right_length = is_text ? strnlen(right, limit) : limit;
  uint64_t pair = hash_bytes(hash_bytes(left_length, left, left_length), right, right_length);
  if (limit && is_new(site, pair, BYTES_PAIRS))
    log_pair((struct comparison){site, BYTES, right_is_constant, left_length, right_length}, left,
             right);
}
