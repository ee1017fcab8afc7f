// From main the parser is out of reach, so it is entered directly.
//> -k undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int keep;

static int run(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    if (!strcmp(argv[i], "-k")) keep = 1;
  return getchar() == keep;
}

int main(int argc, char **argv) {
  return getenv("DEMO_HOME") ? run(argc, argv) : 2;
}
