/* usage: switches [OPTIONS] FILE
 *
 * Each bug needs options, and each option has one way to be awkward. So has each name under
 * which the program is run. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int decode, encode, strict, level, quiet, packed;
static const char *style = "", *output, *include, *label;
static volatile int sink;

/* Filled at run time, so only a dry run can see the word. */
static char known_style[16];

/* Needs -d, a level above 6 and a tag in the file. */
static void unpack(const char *text) {
  char *table = calloc(4, 1);
  if (level > 6 && !memcmp(text, "PACK", 4)) sink = table[6];
  free(table);
}

static void decorate(void) {
  if (!strcmp(style, known_style)) *(volatile int *)0 = 1;
}

/* Crashes in one way if it can read the diary, and in another if it cannot. */
static void read_included(void) {
  char text[8] = "";
  FILE *file = fopen(include, "r");
  if (!file && !strcmp(include, "diary")) *(volatile int *)0 = 2;
  if (!file) return;
  if (fgets(text, sizeof text, file) && !strcmp(text, "private")) abort();
  fclose(file);
}

static void write_output(void) {
  FILE *file = fopen(output, "w");
  if (!file) return;
  fputs("written", file);
  fclose(file);
}

/* No branch tells a long label from a short one. */
static void keep_label(void) {
  static char kept[32], after[2048];
  for (int i = 0; label[i]; i++) kept[i] = label[i];
  sink = kept[sink & 1] + after[sink & 1];
}

int main(int argc, char **argv) {
  static const struct option longs[] = {
      {"level", required_argument, NULL, 'l'}, {"style", required_argument, NULL, 'y'},
      {"strict", no_argument, NULL, 's'},      {"help", no_argument, NULL, 'h'},
      {"label", required_argument, NULL, 'b'}, {0}};
  snprintf(known_style, sizeof known_style, "%s%d", "baroque", 1600 + argc / 1000);
  for (int letter; (letter = getopt_long(argc, argv, "deqphl:o:I:", longs, NULL)) != -1;) {
    switch (letter) {
      case 'd': decode = 1; break;
      case 'e': encode = 1; break;
      case 'q': quiet = 1; break;
      case 'p': packed = 1; break;
      case 's': strict = 1; break;
      case 'l': level = atoi(optarg); break;
      case 'y': style = optarg; break;
      case 'b': label = optarg; break;
      case 'o': output = optarg; break;
      case 'I': include = optarg; break;
      case 'h': puts("switches [-d | -e] [-q] [--strict] [-l LEVEL] [-o OUT] FILE"); return 0;
      default: return 2;
    }
  }
  if ((decode && encode) || (strict && !packed) || optind == argc) return 2;
  if (strstr(argv[0], "picky") && !decode && !encode) return 2;
  if (strstr(argv[0], "slow"))
    for (int i = 0; i < 30000000; i++) sink = i;

  char text[16] = "";
  FILE *file = fopen(argv[optind], "r");
  if (!file) return 1;
  sink = fread(text, 1, sizeof text, file);
  fclose(file);
  if (include) read_included();
  if (output) write_output();
  if (label) keep_label();
  if (decode) unpack(text);
  if (encode) decorate();
  if (!quiet) puts("done");
  return 0;
}
