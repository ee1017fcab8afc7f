// Keywords without dashes, as dd has them.
//> if=<input-file> undocumented
//> count=<integer> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  const char *path = "default";
  long count = 1;
  for (int i = 1; i < argc; i++) {
    if (!strncmp(argv[i], "if=", 3)) path = argv[i] + 3;
    else if (!strncmp(argv[i], "count=", 6)) count = atol(argv[i] + 6);
    else return 2;
  }
  return getchar() == count || !fopen(path, "r");
}
