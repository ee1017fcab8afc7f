// sscanf takes the words apart.
//> --depth=<integer> undocumented
//> --title=<string> undocumented
//> -j<integer> undocumented
//> -v undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int depth, jobs, verbose;
static char title[64];

int main(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    char key[32], value[64];
    if (sscanf(argv[i], "--%31[^=]=%63s", key, value) == 2) {
      if (!strcmp(key, "depth")) depth = atoi(value);
      else if (!strcmp(key, "title")) strcpy(title, value);
      else return puts("unknown key"), 2;
    } else if (sscanf(argv[i], "-j%d", &jobs) == 1) continue;
    else if (!strcmp(argv[i], "-v")) verbose = 1;
    else return puts("unknown option"), 2;
  }
  return getchar() == depth + jobs + verbose;
}
