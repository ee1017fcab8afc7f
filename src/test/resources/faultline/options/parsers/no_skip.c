// The loop does not step over a value, which so meets every comparison too.
//> -q undocumented
//> -n <integer> undocumented
//> -o <output-file> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int quiet, count;
static const char *output;

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    if (!strcmp(argv[i], "-q")) quiet = 1;
    if (!strcmp(argv[i], "-n")) count = atoi(argv[i + 1]);
    if (!strcmp(argv[i], "-o")) output = argv[i + 1];
  }
  if (output) fopen(output, "w");
  return getchar() == quiet + count;
}
