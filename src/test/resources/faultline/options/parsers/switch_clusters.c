// -ab is two options and no name; -h does what an unknown option does.
//> -a
//> -b
//> -n <integer 0>
//> -1
//> -2
//> -h exits
#include <stdio.h>
#include <stdlib.h>

static void usage(void) {
  fputs("usage: demo [-ab12h] [-n COUNT] FILE\n", stderr);
  exit(2);
}

int main(int argc, char **argv) {
  int all = 0, brief = 0, count = 1, level = 0;
  for (argv++; *argv && **argv == '-'; argv++) {
    for (const char *letter = *argv + 1; *letter; letter++) {
      switch (*letter) {
        case 'a': all = 1; break;
        case 'b': brief = 1; break;
        case 'n': if (!argv[1] || (count = atoi(*++argv)) <= 0) usage(); break;
        case '1': case '2': level = *letter - '0'; break;
        case 'h': default: usage();
      }
    }
  }
  if (!*argv) usage();
  return !fopen(*argv, "r") + all + brief + count + level;
}
