// The options come after a subcommand, and start-up is too long to interpret.
//> -f undocumented
//> --depth <integer> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned long sum;
static int force, depth;

static void warm_up(void) {
  for (unsigned long i = 0; i < 1ul << 32; i++) sum += i;
}

int main(int argc, char **argv) {
  warm_up();
  if (argc < 2 || (strcmp(argv[1], "pack") && strcmp(argv[1], "list"))) return 2;
  for (int i = 2; i < argc && argv[i][0] == '-'; i++) {
    if (argv[1][0] == 'p' && !strcmp(argv[i], "-f")) force = 1;
    else if (argv[1][0] == 'l' && !strcmp(argv[i], "--depth")) depth = atoi(argv[++i]);
    else return puts("unknown option"), 2;
  }
  return getchar() == force + depth;
}
