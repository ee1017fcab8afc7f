// A missing value is no reason to stop, the settings have no names, and the dashes matter.
//> -bare undocumented
//> -wrap undocumented
//> --wrap <integer> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
int main(int argc, char **argv) {
  int *settings = calloc(3, sizeof(int)), i = 1;
  for (; i < argc && argv[i][0] == '-'; i++) {
    const char *name = argv[i] + 1;
    if (!strcmp(name, "bare")) settings[0] = 1;
    else if (!strcmp(name, "wrap")) settings[1] = 1;
    else if (*name != '-' || strcmp(name + 1, "wrap")) puts("unknown option");
    else if (i + 1 == argc || argv[i + 1][0] == '-') puts("it needs a value");
    else settings[2] = atoi(argv[++i]);
  }
  const char *text = mmap(NULL, 1, PROT_READ, MAP_PRIVATE, i < argc ? fileno(fopen(argv[i], "r")) : 0, 0);
  if (settings[0] || settings[1]) putchar(*text);
  return 0;
}
