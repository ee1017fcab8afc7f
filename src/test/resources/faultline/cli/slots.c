/* A table's index comes unchecked from the input's third byte. The markup in this file is there to
   show that a report keeps it as text. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static volatile int sink;
static int doubled;

static void look_up(const int *table, int slot) {
  /* </script><img id="planted" src="x" onerror="document.title = 'planted'"> */
  sink = table[slot];
  if (doubled) sink *= 2;
}

int main(int argc, char **argv) {
  for (int letter; (letter = getopt(argc, argv, "d")) != -1;) {
    if (letter == 'd') doubled = 1;
  }
  unsigned char in[4] = {0};
  if (fread(in, 1, 4, stdin) < 4 || in[0] != 'S') return 0;
  int *table = calloc(4, sizeof(int));
  int slot = in[2] & 7;
  look_up(table, slot);
  free(table);
  return 0;
}
