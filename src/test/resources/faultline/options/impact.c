// Which options meet: through a structure's member, a call, a global and a compound condition.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct style { int bold, wide, lonely; };

static int headers, padded, quiet, tally, shouting, volume, margin;

static void header(const struct style *style, int width) {
  if (style->bold) puts("bold");
  if (style->bold) puts("still bold");
  if (style->bold) puts("bold as ever");
  if (width > 40) puts("long");
}

static void footer(const struct style *style) {
  if (style->lonely) puts("lonely");
  if (volume > margin) puts("loud");
}

int main(int argc, char **argv) {
  struct style *style = calloc(1, sizeof *style);
  int width = 0;
  for (int c; (c = getopt(argc, argv, "abeHlpqstVw:")) != -1;) {
    switch (c) {
      case 'H': headers = 1; break;
      case 'a': headers = 2; break;
      case 'b': style->bold = 1; break;
      case 'e': style->wide = 1; break;
      case 'l': style->lonely = 1; break;
      case 'p': padded = 1; break;
      case 'q': quiet = 1; break;
      case 's': shouting = 1; break;
      case 't': tally = 1; break;
      case 'w': width = atoi(optarg); break;
      case 'V': headers = 3; puts("1.0"); return 0;
      default: return 2;
    }
  }
  if (tally && getchar() == EOF) exit(1);
  if (headers) header(style, width);
  if (style->wide && padded) puts("wide and padded");
  if (shouting) volume = 11;
  margin = width / 2;
  if (!quiet) footer(style);
  return 0;
}
