// Each option is looked up by a pass of its own over the words.
//> -fast undocumented
//> -skill <integer> undocumented
//> -save <output-file> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int count, fast, skill;
static char **words;

static int position(const char *name) {
  for (int i = 1; i < count; i++)
    if (!strcasecmp(name, words[i])) return i;
  return 0;
}

int main(int argc, char **argv) {
  count = argc, words = argv;
  fast = position("-fast") > 0;
  int at = position("-skill");
  if (at && at < argc - 1) skill = atoi(argv[at + 1]);
  at = position("-save");
  if (at && at < argc - 1) fopen(argv[at + 1], "w");
  return getchar() == fast + skill;
}
