// A row of the table has a letter and a name without dashes, and says whether a value follows.
//> -q --quiet undocumented
//> -w --width <integer> undocumented
//> -t --title <string> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct row { char letter; const char *name; int valued; } rows[] = {
    {'q', "quiet", 0}, {'w', "width", 1}, {'t', "title", 1}, {0}};
static const char *values[3];

int main(int argc, char **argv) {
  for (int i = 1; i < argc && argv[i][0] == '-'; i++) {
    const char *word = argv[i], *equals = strchr(word, '=');
    size_t length = equals ? (size_t)(equals - word) : strlen(word);
    const struct row *row = rows;
    while (row->letter && !(word[1] == '-' ? length > 2 && !strncmp(word + 2, row->name, length - 2)
                                           : length == 2 && word[1] == row->letter))
      row++;
    if (!row->letter) return puts("unknown option"), 2;
    values[row - rows] = !row->valued ? "" : equals ? equals + 1 : argv[++i];
  }
  int width = values[1] ? atoi(values[1]) : 0;
  return getchar() == width + !values[0] + !values[2];
}
