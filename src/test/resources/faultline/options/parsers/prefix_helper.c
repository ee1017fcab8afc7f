// Helpers match a prefix letter by letter, or by the length before any =.
//> --mode=<choice fast slow> undocumented
//> --width=<integer> undocumented
//> --trace undocumented
//> --seed=<integer> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fast, width, trace, seed;

static const char *after(const char *word, const char *prefix) {
  while (*prefix)
    if (*word++ != *prefix++) return NULL;
  return word;
}

static int named(const char *word, const char *name) {
  size_t length = strcspn(word, "=");
  return length == strlen(name) && !memcmp(word, name, length);
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    const char *value;
    if ((value = after(argv[i], "--mode="))) {
      if (!strcmp(value, "fast")) fast = 1;
      else if (!strcmp(value, "slow")) fast = 0;
      else return puts("unknown mode"), 2;
    } else if ((value = after(argv[i], "--width="))) width = atoi(value);
    else if (named(argv[i], "--trace")) trace = 1;
    else if (named(argv[i], "--seed") && (value = strchr(argv[i], '='))) seed = atoi(value + 1);
    else return puts("unknown option"), 2;
  }
  return getchar() == fast + width + trace + seed;
}
