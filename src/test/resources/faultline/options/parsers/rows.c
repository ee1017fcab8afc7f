// Each option fills a row on the heap, and all that has a name is what they have in common.
//> --width <integer> undocumented
//> -t --tabs <integer> undocumented
//> --depth <integer> undocumented
//> -q undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static const char *names[] = {"--width", "--tabs", "--depth", "-t"};
static const int rows[] = {0, 1, 2, 1};
static int changed, quiet;
int main(int argc, char **argv) {
  int *values = calloc(3, sizeof(int));
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    int n = 0;
    while (n < 4 && strcmp(argv[i], names[n])) n++;
    if (n < 4) values[rows[n]] = atoi(argv[++i]), changed = 1;
    else if (!strcmp(argv[i], "-q")) quiet = 1;
    else return puts("unknown option"), 2;
  }
  return getchar() == values[changed] + quiet;
}
