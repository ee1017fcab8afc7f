// The value is split off before the name is compared.
//> --fast undocumented
//> --level=<integer> undocumented
//> --log=<output-file> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fast, level;
static const char *log_name;

int main(int argc, char **argv) {
  for (int i = 1; i < argc && !strncmp(argv[i], "--", 2); i++) {
    char *name = argv[i] + 2, *value = strchr(name, '=');
    if (value) *value++ = 0;
    if (!strcmp(name, "fast") && !value) fast = 1;
    else if (value && !strcmp(name, "level")) level = atoi(value);
    else if (value && !strcmp(name, "log")) log_name = value;
    else return puts("unknown option"), 2;
  }
  if (log_name) fopen(log_name, "w");
  return getchar() == fast + level;
}
