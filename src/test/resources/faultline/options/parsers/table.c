// A table of structures, searched by a helper that takes abbreviations in either case. The help is
// printed from the table.
//> -quality <integer>
//> -quiet
//> -outfile <output-file>
//> -debug undocumented
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static struct { int quality, quiet, debug; const char *outfile; } config;

static const struct option {
  const char *name;
  enum { FLAG, NUMBER, PATH } kind;
  void *variable;
  const char *help;
} options[] = {
    {"quality", NUMBER, &config.quality, "how good"},
    {"quiet", FLAG, &config.quiet, "say less"},
    {"outfile", PATH, &config.outfile, "where to"},
    {"debug", FLAG, &config.debug, NULL},
    {NULL}};

static int abbreviates(const char *word, const char *name) {
  for (; *word; word++, name++)
    if (tolower(*word) != *name) return 0;
  return 1;
}

static const struct option *find(const char *word) {
  for (const struct option *option = options; option->name; option++)
    if (abbreviates(word, option->name)) return option;
  for (const struct option *option = options; option->name; option++)
    if (option->help) printf("  -%s  %s\n", option->name, option->help);
  exit(2);
}

int main(int argc, char **argv) {
  int i = 1;
  for (; i < argc && argv[i][0] == '-'; i++) {
    const struct option *option = find(argv[i] + 1);
    if (option->kind == FLAG) *(int *)option->variable = 1;
    else if (++i == argc) return 2;
    else if (option->kind == NUMBER) *(int *)option->variable = atoi(argv[i]);
    else *(const char **)option->variable = argv[i];
  }
  return i == argc || !fopen(argv[i], "r") || !fopen(config.outfile, "w");
}
