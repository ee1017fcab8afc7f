/* Reads tagged records. It has no bug of its own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(test) do { if (!(test)) return -1; } while (0)

struct totals {
  unsigned stamp, sum;
  int marks[8];
};

static int mark(struct totals *totals, const unsigned char *body) {
  static int seen[8];
  int slot = body[0];
  if (slot >= 8) return -1;
  seen[slot]++;
  totals->marks[slot] = seen[slot];
  return 0;
}

static int name(const unsigned char *body) {
  char text[3];
  int length = body[0];
  if (length > 3)
    length = 3;
  memcpy(text, body + 1, length);
  return (int) fwrite(text, 1, length, stdout);
}

static int average(struct totals *totals, const unsigned char *body) {
  int parts = body[0];
  REQUIRE(parts != 0);
  printf("%u\n", totals->sum / parts);
  return 0;
}

static int weigh(struct totals *totals, const unsigned char *body) {
  static const int weights[4] = {1, 2, 3, 5};
  int kind = body[0] & 7, extra = body[1];
  if (kind < 4 && extra != 255) totals->sum += weights[kind];
  totals->sum += extra;
  return 0;
}

static int quote(struct totals *totals, const unsigned char *body) {
  totals->sum += totals->marks[body[0] & 7];
  return 0;
}

static int record(struct totals *totals, const unsigned char *at) {
  unsigned stamp;
  switch (at[0]) {
    case 'S':
      memcpy(&stamp, at + 1, sizeof stamp);
      totals->stamp = stamp;
      return 0;
    case 'M': return mark(totals, at + 1);
    case 'N': return name(at + 1);
    case 'A': return average(totals, at + 1);
    case 'W': return weigh(totals, at + 1);
    case 'Q': return quote(totals, at + 1);
    default: return -1;
  }
}

int main(void) {
  unsigned char at[5];
  struct totals *totals = (struct totals *) calloc(1, sizeof *totals);
  int status = 0;
  while (status >= 0 && fread(at, 1, sizeof at, stdin) == sizeof at) status = record(totals, at);
  printf("%u %u %d\n", totals->stamp, totals->sum, totals->marks[1]);
  free(totals);
  return status < 0;
}
