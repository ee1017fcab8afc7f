// Options of the program, then a subcommand with its own.
//> -v undocumented
//> --force undocumented
//> --depth <integer> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int verbose, force, depth;

static int pack(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    if (!strcmp(argv[i], "--force")) force = 1;
    else if (!strcmp(argv[i], "--depth") && i + 1 < argc) depth = atoi(argv[++i]);
    else return puts("unknown option of pack"), 2;
  }
  return getchar() == verbose + force + depth;
}

int main(int argc, char **argv) {
  int i = 1;
  for (; i < argc && argv[i][0] == '-'; i++) {
    if (!strcmp(argv[i], "-v")) verbose = 1;
    else return puts("unknown option"), 2;
  }
  if (i < argc && !strcmp(argv[i], "pack")) return pack(argc - i, argv + i);
  return puts("unknown command"), 2;
}
