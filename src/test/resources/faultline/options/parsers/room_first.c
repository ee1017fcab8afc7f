// There are no operands, and a name is looked for only if there is room for its value.
//> -q undocumented
//> --rate <integer> undocumented
//> --name <string> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int quiet, rate;
static const char *name;

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    if (!strcmp(argv[i], "-q")) quiet = 1;
    else if (i + 1 < argc && !strcmp(argv[i], "--rate")) rate = atoi(argv[++i]);
    else if (i + 1 < argc && !strcmp(argv[i], "--name")) name = argv[++i];
    else return puts("what?"), 2;
  }
  return getchar() == quiet + rate;
}
