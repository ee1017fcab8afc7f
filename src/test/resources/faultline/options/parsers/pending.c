// An option only notes what the next word is, and the next round deals with it.
//> -q undocumented
//> -n <integer> undocumented
//> -o <output-file> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int quiet, count;
static const char *output, *input;

int main(int argc, char **argv) {
  enum { ANY, COUNT, OUTPUT } next = ANY;
  for (int i = 1; i < argc; i++) {
    if (!strcmp(argv[i], "-q")) quiet = 1;
    else if (!strcmp(argv[i], "-n")) next = COUNT;
    else if (!strcmp(argv[i], "-o")) next = OUTPUT;
    else if (argv[i][0] == '-') return puts("unknown option"), 2;
    else {
      if (next == COUNT) count = atoi(argv[i]);
      else if (next == OUTPUT) output = argv[i];
      else input = argv[i];
      next = ANY;
    }
  }
  if (output) fopen(output, "w");
  return !input || !fopen(input, "r");
}
