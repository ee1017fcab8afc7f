// Letters are told apart by their order, as a scanner generator does it.
//> --cd undocumented
//> --ce undocumented
//> --mn undocumented
#include <stdio.h>
static int cd, ce, mn;
int main(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    const unsigned char *p = (unsigned char *)argv[i];
    if (p[1] != '-') goto bad;
    if (p[2] <= 'c') {
      if (p[2] <= 'b' || p[3] <= 'c' || p[3] >= 'f' || p[4] >= 1) goto bad;
      if (p[3] <= 'd') cd = 1;
      else ce = 1;
    } else {
      if (p[2] <= 'l' || p[2] >= 'n' || p[3] != 'n' || p[4] > 0) goto bad;
      mn = 1;
    }
  }
  return getchar() == cd + ce + mn;
bad:
  return puts("bad option"), 2;
}
