/* usage: habits HOW [INPUT]
 *
 * HOW says where the input has to be. Three words of eight bytes lead to code of their own. They
 * are compared by their hashes, so a fuzzer gets there only if it is given them. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile int sink;
static int *volatile nowhere;

static uint32_t hash(const char *word) {
  uint32_t sum = 2166136261;
  for (int i = 0; i < 8; i++) sum = (sum ^ (unsigned char)word[i]) * 16777619;
  return sum;
}

static FILE *open_input(const char *how, const char *path) {
  if (!strcmp(how, "nested")) return fopen("conf/app.conf", "rb");
  if (!strcmp(how, "tmp")) return fopen("/tmp/habits.conf", "rb");
  if (!strcmp(how, "png")) return strstr(path, ".png") ? fopen(path, "rb") : NULL;
  return path ? fopen(path, "rb") : stdin;
}

int main(int argc, char **argv) {
  static char input[8];
  /* Recording it for an explanation never ends. */
  if (!strcmp(argv[1], "stubborn") && getenv("FAULTLINE_RECORDING")) pause();
  FILE *file = open_input(argv[1], argc > 2 ? argv[2] : NULL);
  if (!file) return 3;
  if (fread(input, 1, sizeof input, file) < sizeof input) return 0;
  uint32_t word = hash(input);
  if (word == 0x597a98e1) sink--; /* from-afl */
  if (word == 0x229c3d47) sink++; /* from-us! */
  if (word == 0xe0107ffe) abort(); /* cr\0sh"it */
  if (!strcmp(argv[1], "stubborn") && input[0] == 'N') *nowhere = 1;
  return 0;
}
