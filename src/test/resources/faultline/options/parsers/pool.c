// Start-up fills far more memory than the analysis has.
//> -q undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *blocks[1 << 20];
static int quiet;

static void fill_pool(void) {
  for (int i = 0; i < 1 << 20; i++) blocks[i] = memset(malloc(1 << 15), 1, 1 << 15);
}

int main(int argc, char **argv) {
  fill_pool();
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    if (!strcmp(argv[i], "-q")) quiet = 1;
    else return puts("unknown option"), 2;
  }
  return getchar() == quiet;
}
