/* One fault for each first byte of the input. A comment names each line that a test looks for. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char in[64];
static int table[16];
static char *kept;

static uint32_t word(int at) {
  return in[at] | in[at + 1] << 8 | in[at + 2] << 16 | (uint32_t)in[at + 3] << 24;
}

static int image(void) {
  uint32_t width = word(1), height = word(5);
  uint32_t size = width * height * 4; /* product */
  char *pixels = malloc(size);
  pixels[(size_t)width * 8] = 1;
  free(pixels);
  return 0;
}

static int payload(void) {
  char copy[32];
  uint32_t total = word(1);
  if (total > 36) return 1;
  uint32_t body = total - 4; /* difference */
  for (uint32_t i = 0; i < body; i++) copy[i] = 0;
  return copy[0];
}

static int narrowed(void) {
  uint32_t wanted = word(1);
  uint16_t size = wanted + 1; /* truncation */
  char *text = malloc(size);
  memset(text, 0, wanted);
  free(text);
  return 0;
}

static int range(void) {
  char copy[32];
  uint32_t start = word(1), count = word(5);
  if (start + count > 32) return 1; /* sum */
  if (start > 16) return 1;
  for (uint32_t i = 0; i < count; i++) copy[start + i] = 0;
  return copy[0];
}

static int negative(void) {
  int slot = (signed char)in[1];
  if (slot >= 16) return 1; /* signed */
  int local[16] = {0};
  return local[slot];
}

static int edge(void) {
  int n = in[1];
  if (n > 16) return 1; /* edge */
  return table[n];
}

static int loose(void) {
  char name[16];
  size_t length = strtoul((char *)in + 1, NULL, 10);
  if (length > 40) return 1; /* loose */
  memcpy(name, in, length);
  return name[0];
}

static int hashed(void) {
  uint32_t hash = 5381;
  for (int i = 1; i < 12; i++) hash = hash * 33 + in[i];
  unsigned char low = hash;
  int bucket = low % 4 + 16; /* bucket */
  return table[bucket];
}

static int average(void) {
  int count = in[1] - '0'; /* count */
  return 100 / count;
}

static int asserted(void) {
  int depth = in[1];
  if (depth > 20) return 1; /* depth */
  assert(depth < 8);
  return 0;
}

static int stale(void) {
  kept = calloc(8, 1);
  if (in[1] == 'x') /* decides */
    free(kept); /* frees */
  if (memcmp(in + 2, "again", 5) == 0) /* again */
    free(kept);
  return kept[0];
}

static int absent(void) {
  int *entry = NULL;
  if (in[1] < 16) entry = &table[in[1]];
  if (in[2] == 'p') /* prints */
    return *entry;
  return 0;
}

static int greeting(void) {
  char text[32] = "";
  strncpy(text, (char *)in + 1, sizeof text - 1);
  return printf(text); /* format */
}

static int scrambled(void) {
  uint64_t x, y;
  memcpy(&x, in + 1, 8);
  memcpy(&y, in + 9, 8);
  for (int i = 0; i < 6; i++) x = (x ^ x >> 29) * (y | 1) + 0x9e3779b97f4a7c15;
  if (x < 16) return 1;
  uint8_t size = in[17] + 200; /* scrambled */
  char *block = malloc(size);
  return block[65 + (x != 12345)];
}

int main(void) {
  if (!fread(in, 1, sizeof in - 1, stdin)) return 1;
  switch (in[0]) {
  case 'i': return image();
  case 'p': return payload();
  case 't': return narrowed();
  case 'r': return range();
  case 'n': return negative();
  case 'e': return edge();
  case 'l': return loose();
  case 'h': return hashed();
  case 'd': return average();
  case 'a': return asserted();
  case 's': return stale();
  case '0': return absent();
  case 'f': return greeting();
  case 'x': return scrambled();
  }
  return 0;
}
