/* Faults whose conditions are easy to write wrongly in C, and crashes in unusual places. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char in[4];
static int table[4];
static volatile int sink;

struct header {
  unsigned kind : 4, slot : 4;
};

static void say(const char *format, ...) {
  char line[64];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
}

int main(void) {
  if (!fread(in, 1, sizeof in, stdin)) return 0;
  if (in[0] == 'b') {
    struct header header;
    memcpy(&header, in + 1, 1);
    sink = table[header.slot]; /* cause b */
  } else if (in[0] == 'c') {
    int wide = in[1] + 256 * in[2];
    sink = table[(unsigned char)wide]; /* cause c */
  } else if (in[0] == 'd') {
    int room[256], *start = room, *end = room + in[1];
    sink = table[end - start]; /* cause d */
  } else if (in[0] == 'a') {
    int *count = in[1] > 3 ? NULL : table;
    __atomic_fetch_add(count, 1, __ATOMIC_RELAXED); /* cause a */
  } else if (in[0] == 'w') {
    const char *text = in[1] > 3 ? (char *)0x123456789 : "text";
    sink = strlen(text); /* cause w */
  } else if (in[0] == 'v') {
    char *name = strdup("name");
    if (in[1] > 3) free(name); /* cause v */
    say("%s", name);
    if (in[1] <= 3) free(name);
  }
  return 0;
}
