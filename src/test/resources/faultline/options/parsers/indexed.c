// No comparison shows these names: the letter is an index.
//> -a undocumented
//> -z undocumented
#include <stdio.h>

static const char known[128] = {['a'] = 1, ['z'] = 2};
static int given[3];

int main(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    int slot = known[argv[i][1] & 127];
    if (!slot) return puts("unknown option"), 2;
    given[slot] = 1;
  }
  return getchar() == given[1] + given[2];
}
