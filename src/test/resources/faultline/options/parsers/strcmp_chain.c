// Each way of attaching a value, and a test of a file's name that is no option.
//> -x --extract
//> -o <output-file>
//> --size <integer> <integer>
//> --jobs=<integer>
//> --color[=<choice always never>]
//> -I<string>
//> -O[<integer>]
//> --tag[ <string>]
//> --help exits
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int extract, width, height, jobs, color, level;
static const char *output, *include, *tag;

int main(int argc, char **argv) {
  if (argc == 2 && !strcmp(argv[1], "--help")) {
    puts("-x, -o FILE, --size W H, --jobs=N, --color[=WHEN], -IDIR, -O[N], --tag [T], --help");
    return 0;
  }
  const char *input = NULL;
  for (int i = 1; i < argc; i++) {
    const char *word = argv[i];
    if (!strcmp(word, "-x") || !strcmp(word, "--extract")) extract = 1;
    else if (!strcmp(word, "-o") && i + 1 < argc) output = argv[++i];
    else if (!strcmp(word, "--size") && i + 2 < argc) width = atoi(argv[++i]), height = atoi(argv[++i]);
    else if (!strncmp(word, "--jobs=", 7)) jobs = atoi(word + 7);
    else if (!strcmp(word, "--color") || !strcmp(word, "--color=always")) color = 1;
    else if (!strcmp(word, "--color=never")) color = 0;
    else if (!strncmp(word, "-I", 2)) include = word + 2;
    else if (!strncmp(word, "-O", 2)) level = word[2] ? atoi(word + 2) : 1;
    else if (!strcmp(word, "--tag")) tag = i + 1 < argc && argv[i + 1][0] != '-' ? argv[++i] : "";
    else if (word[0] == '-') return fprintf(stderr, "unknown: %s\n", word), 2;
    else input = word;
  }
  if (!input || strstr(input, ".gz") || !fopen(input, "r")) return 1;
  return output && !fopen(output, "w");
}
