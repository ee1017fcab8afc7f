// Unknown options are ignored, and a prefix leads to a second chain.
//> -fwrap undocumented
//> -fno-wrap undocumented
//> -ftabs=<integer> undocumented
//> -g undocumented
//> -D<string> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int wrap = 2, tabs, debug, defined;
static const char *defines[8];

int main(int argc, char **argv) {
  while (--argc > 0 && **++argv == '-') {
    const char *rest = *argv + 2;
    switch ((*argv)[1]) {
      case 'f':
        if (!strcmp(rest, "wrap")) wrap = 1;
        else if (!strcmp(rest, "no-wrap")) wrap = 0;
        else if (!strncmp(rest, "tabs=", 5)) tabs = atoi(rest + 5);
        break;
      case 'g': debug = 1; break;
      case 'D': defines[defined++ & 7] = rest; break;
    }
  }
  return getchar() == wrap + tabs + debug;
}
