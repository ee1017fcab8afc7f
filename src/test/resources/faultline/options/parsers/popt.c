// The library is only declared, with popt.h's layout, since the program is never run.
//> -f --force
//> -s --size <integer>
//> -r --rules <input-file>
//> -secret undocumented
#include <stdio.h>

struct poptOption {
  const char *longName;
  char shortName;
  unsigned argInfo;
  void *arg;
  int val;
  const char *descrip, *argDescrip;
};
__attribute__((weak)) void *poptGetContext(const char *, int, char **, struct poptOption *, int);
__attribute__((weak)) int poptGetNextOpt(void *);
__attribute__((weak)) char *poptGetOptArg(void *);

static int force, size, secret;

int main(int argc, char **argv) {
  struct poptOption more[] = {{"secret", 0, 0xc0000000, &secret}, {0}};
  struct poptOption options[] = {
      {"force", 'f', 0, &force}, {"size", 's', 2, &size}, {"rules", 'r', 1, NULL, 'r'},
      {NULL, 0, 4, more},        {0}};
  void *context = poptGetContext("demo", argc, argv, options, 0);
  while (poptGetNextOpt(context) == 'r') fopen(poptGetOptArg(context), "r");
  return getchar() == force + size + secret;
}
