// Types come from what is done with a value, however late. The last option is not in the help.
//> -v --verbose
//> -q --quiet
//> -l --level <integer 1 9>
//> -g <float>
//> -m --mode <choice fast small>
//> -i <input-file>
//> -o --output <output-file>
//> -t <string>
//> -C
//> --color[=<choice always never>]
//> -h --help exits
//> --backdoor undocumented
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int verbose, quiet, level, small, color, backdoor;
static double gamma_value;
static const char *extra, *title;

static void finish(const char *path) {
  FILE *out = fopen(path, "wb");
  if (out) fputs(title, out);
}

int main(int argc, char **argv) {
  static const struct option longs[] = {
      {"verbose", no_argument, NULL, 'v'},       {"quiet", no_argument, &quiet, 1},
      {"level", required_argument, NULL, 'l'},   {"mode", required_argument, NULL, 'm'},
      {"output", required_argument, NULL, 'o'},  {"color", optional_argument, NULL, 'C'},
      {"help", no_argument, NULL, 'h'},          {"backdoor", no_argument, NULL, 300},
      {NULL, 0, NULL, 0}};
  const char *output = NULL;
  char letters[32] = "vql:g:m:";
  strcat(letters, "i:o:t:Ch");
  for (int c; (c = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
    switch (c) {
      case 0: break;
      case 'v': verbose++; break;
      case 'q': quiet = 1; break;
      case 'l':
        level = atoi(optarg);
        if (level < 1) return 2;
        break;
      case 'g': gamma_value = atof(optarg); break;
      case 'm':
        if (!strcmp(optarg, "fast")) small = 0;
        else if (!strcmp(optarg, "small")) small = 1;
        else return 2;
        break;
      case 'i': extra = optarg; break;
      case 'o': output = optarg; break;
      case 't': title = optarg; break;
      case 'C': color = !optarg || !strcmp(optarg, "always") || strcmp(optarg, "never"); break;
      case 300: backdoor = 1; break;
      case 'h':
        puts("usage: demo [-vqC] [-l N] [-g G] [-m MODE] [-i FILE] [-o FILE] [-t TITLE] [--color] [-h]");
        return 0;
      default: return 2;
    }
  }
  while (getchar() != EOF) {
    if (level > 9) level = 9;
    if (extra) fopen(extra, "r");
  }
  if (output) finish(output);
  return 0;
}
