// Clusters, where a value is the rest of the word or else the next one.
//> -a undocumented
//> -b undocumented
//> -n <integer> undocumented
//> -s <string> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int a, b, n;
static const char *s;

static char *missing(void) {
  puts("a value is missing");
  exit(2);
}

int main(int argc, char **argv) {
  for (argv++, argc--; *argv && argv[0][0] == '-' && argv[0][1]; argv++, argc--) {
    int taken = 0;
    for (argv[0]++; !taken && argv[0][0]; argv[0]++) {
#define VALUE (taken = 1, argv[0][1] ? argv[0] + 1 : argv[1] ? (argc--, *++argv) : missing())
      switch (argv[0][0]) {
        case 'a': a = 1; break;
        case 'b': b = 1; break;
        case 'n': n = atoi(VALUE); break;
        case 's': s = VALUE; break;
        default: return puts("unknown option"), 2;
      }
    }
  }
  return getchar() == a + b + n;
}
