// Letters are compared one by one, or looked for in a string.
//> -ab undocumented
//> -ac undocumented
//> -x undocumented
//> -y undocumented
//> -w <integer> undocumented
//> -h <integer> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int ab, ac, axis[2], size[2];

int main(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    const char *w = argv[i];
    if (w[1] == 'a' && w[2] == 'b' && !w[3]) ab = 1;
    else if (w[1] == 'a' && w[2] == 'c' && !w[3]) ac = 1;
    else if (strlen(w) == 2 && strspn(w + 1, "xy")) axis[w[1] - 'x'] = 1;
    else if (strlen(w) == 2 && strchr("wh", w[1])) size[w[1] == 'h'] = atoi(argv[++i]);
    else return puts("unknown option"), 2;
  }
  return getchar() == ab + ac + axis[0] + axis[1] + size[0] * size[1];
}
