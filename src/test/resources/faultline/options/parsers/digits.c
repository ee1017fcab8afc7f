// A flag changes what the operands are, and values are checked by hand.
//> -d undocumented
//> -s <integer> undocumented
//> -k <string> undocumented
//> --on undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int decode, size, on;
static const char *key, *from, *to;

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    const char *word = argv[i];
    if (!strcmp(word, "-d")) decode = 1;
    else if (!strcmp(word, "--on")) on = 1;
    else if (!strcmp(word, "-s")) {
      for (const char *c = argv[++i]; *c; c++) {
        if (*c < '0' || *c > '9') return puts("no number"), 2;
        size = size * 10 + *c - '0';
      }
    } else if (!strcmp(word, "-k")) {
      if (strlen(argv[++i]) != 32) return puts("a key has 32 letters"), 2;
      key = argv[i];
    } else if (*word == '-') return puts("unknown option"), 2;
    else if (decode) from = word;
    else to = word;
  }
  return !fopen(decode ? from : to, "r") + size + on;
}
