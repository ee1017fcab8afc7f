/* usage: puzzles NAME [INPUT]
 *
 * Each puzzle hides a bug that takes one ability of the fuzzer to find. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char input[1024];
static size_t size;
static volatile int sink;
static char *volatile block;

static uint32_t word_at(size_t offset) {
  uint32_t word;
  memcpy(&word, input + offset, sizeof word);
  return word;
}

static void magic(void) {
  if (word_at(0) != 0xfeedc0de) return;
  switch (word_at(4)) {
    case 0x1badb002: sink = 1; break;
    case 0x0ddba115: sink = 2; break;
    case 0x5ca1ab1e:
      if (!strcmp(input + 8, "open sesame")) abort();
  }
}

/* No bug, and plenty to discover. */
static void maze(void) {
  for (size_t i = 0; i + 1 < size; i++) {
    if (input[i] == '(' && input[i + 1] == ')') sink++;
    if (input[i] == '<' && input[i + 1] > 'm') sink--;
    if (input[i] == input[i + 1]) sink = 0;
  }
}

/* length:u16 body[length] "END", in which the body has to grow without breaking the frame. */
static void length(void) {
  size_t body = word_at(0) & 0xffff;
  if (size != body + 5 || memcmp(input + 2 + body, "END", 3)) return;
  maze();
  if (body > 100) abort();
}

static void silent(void) {
  block = calloc(8, 1);
  if (input[0] == 'S') sink = block[8];
  free(block);
}

static void troubles(void) {
  if (input[0] == 'L') for (int i = 0; i < 9; i++) block = malloc(40);
  if (input[0] == 'H') while (sink >= 0) sink = 1;
  if (input[0] == 'C') abort();
}

int main(int argc, char **argv) {
  const char *name = argv[1];
  FILE *file = argc > 2 ? fopen(argv[2], "rb") : stdin;
  if (!strcmp(name, "deaf")) return 4;
  if (!strcmp(name, "wandering")) return chdir("/"); /* deaf too, and beyond a snapshot's model */
  size = fread(input, 1, sizeof input - 1, file);
  if (!strcmp(name, "magic")) magic();
  if (!strcmp(name, "length")) length();
  if (!strcmp(name, "silent")) silent();
  if (!strcmp(name, "troubles")) troubles();
  if (!strcmp(name, "maze")) maze();
  if (!strcmp(name, "doomed")) abort();
  /* Fails only while it is being fuzzed, when its output goes to /dev/null. */
  if (!strcmp(name, "elusive") && lseek(STDERR_FILENO, 0, SEEK_CUR) == 0) abort();
  return 0;
}
