/* One bug for each first byte of the input. A comment marks the line where each is best fixed. */
#include <assert.h>
#include <dirent.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char in[64];
static size_t length;
static volatile int sink;

static void *allocate(size_t size) {
  void *block = malloc(size);
  if (!block) exit(1);
  return block;
}

static unsigned checksum(const unsigned char *bytes, size_t count) {
  unsigned sum = 0;
  while (count--) sum = sum * 31 + *bytes++;
  return sum;
}

struct table {
  int count;
  int cells[8];
};

static void indexed(void) {
  struct table *table = allocate(sizeof *table);
  int slot = in[1];
  table->count = 1;
  sink = table->count;
  sink = 0;
  table->cells[slot] = 1; /* cause i */
  free(table);
}

static void summed(void) {
  unsigned char *copy = allocate(8);
  memcpy(copy, in + 2, 8);
  size_t count = in[1];
  sink = 0;
  sink = 1;
  sink = checksum(copy, count); /* cause c */
  free(copy);
}

static void on_stack(void) {
  char name[8];
  strcpy(name, (char *)in + 1); /* cause s */
  sink = name[0];
}

static const short steps[4] = {1, 2, 4, 8};

static void in_global(void) { sink = steps[in[1]]; /* cause g */ }

static char *title(void) {
  char *text = malloc(in[1] + 1); /* cause t */
  if (text) memset(text, 'x', in[1] + (in[1] > 4));
  if (text && in[1] <= 4) text[in[1]] = 0;
  return text;
}

static void unterminated(void) {
  char *text = title();
  sink = 0;
  sink = 1;
  sink = strlen(text);
  free(text);
}

static char *current;

static void reset(void) {
  if (in[1] > 9)
    free(current); /* cause u, cause f */
  sink = 0;
  sink = 1;
  sink = 2;
}

static void dangling(int twice) {
  current = allocate(4);
  current[0] = 1;
  reset();
  sink = 0;
  sink = 1;
  if (!twice) sink = current[0];
  free(current);
}

static const char *lookup(int key) { return key < 3 ? "known" : NULL; }

static int first_letter(const char *word) {
  int letter = word[0];
  return letter | 32;
}

static void absent(void) {
  const char *word = lookup(in[1]);
  sink = first_letter(word); /* cause n */
}

static void divided(void) {
  int width = in[1] - 7;
  sink = 100 / width; /* cause d */
}

static int leaking(void) {
  char *buffer = allocate(32);
  buffer[0] = in[1];
  sink = 0;
  sink = 1;
  if (in[1] > 20) return -1; /* cause l */
  sink = buffer[0];
  sink = 2;
  free(buffer);
  return 0;
}

/* The leak check would take a dead frame's copy of the pointer for a live one. */
static void wipe_stack(void) {
  char room[4096];
  memset(room, 0, sizeof room);
  sink = room[in[1]];
}

static void asserted(void) {
  int depth = in[1] * 2;
  assert(depth < 100); /* cause a */
}

static int descend(int node) {
  if (node == 0) return 0;
  return 1 + descend(node > 100 ? node : node - 1); /* cause r */
}

struct shape {
  int kind;
};
struct box {
  int kind;
  long corners[3];
};

static void confused(void) {
  struct shape *shape = allocate(in[1] == 1 ? sizeof(struct box) : sizeof(struct shape));
  shape->kind = in[1];
  if (shape->kind >= 1) {
    struct box *box = (struct box *)shape; /* cause y */
    sink = 0;
    sink = 1;
    sink = 2;
    box->corners[0] = 5;
  }
  free(shape);
}

static void formatted(void) { printf((char *)in + 1, (char *)1); /* cause p */ }

static void ignored(void) {
  int rows = in[1];
  if (rows > 4) {
    fprintf(stderr, "there are too many rows\n"); /* cause w */
  }
  int *cells = allocate(4 * sizeof *cells);
  sink = 0;
  sink = 1;
  for (int row = 0; row < rows; row++) cells[row] = row;
  free(cells);
}

static void *worker(void *cells) {
  ((char *)cells)[in[1]] = 1; /* cause h */
  return NULL;
}

static void threaded(void) {
  pthread_t thread;
  char *cells = allocate(8);
  pthread_create(&thread, NULL, worker, cells);
  pthread_join(thread, NULL);
  free(cells);
}

static void in_library(void) {
  DIR *folder = in[1] > 3 ? NULL : opendir(".");
  sink = dirfd(folder); /* cause b */
  closedir(folder);
}

static jmp_buf escape;
static int compare(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }

struct wide {
  long pad[3];
  int slot;
};

static void give_up(struct wide wide, int *slot) {
  *slot = wide.slot;
  longjmp(escape, 1);
}

static void roundabout(void) {
  static int slot;
  char *order = strdup("dcba");
  struct wide wide = {{0}, in[1]};
  qsort(order, 4, 1, compare);
  if (!setjmp(escape)) give_up(wide, &slot);
  sink = order[slot]; /* cause j */
  free(order);
}

static void lengthy(void) {
  for (int round = 0; round < 20000; round++) sink += round;
  in_global();
}

int main(void) {
  length = fread(in, 1, sizeof in - 1, stdin);
  switch (in[0]) {
    case 'i': indexed(); break;
    case 'c': summed(); break;
    case 's': on_stack(); break;
    case 'g': in_global(); break;
    case 't': unterminated(); break;
    case 'u': dangling(0); break;
    case 'f': dangling(1); break;
    case 'n': absent(); break;
    case 'd': divided(); break;
    case 'l': leaking(), wipe_stack(); break;
    case 'a': asserted(); break;
    case 'r': sink = descend(in[1]); break;
    case 'y': confused(); break;
    case 'p': formatted(); break;
    case 'w': ignored(); break;
    case 'h': threaded(); break;
    case 'b': in_library(); break;
    case 'j': roundabout(); break;
    case 'L': lengthy(); break;
    case 'H': for (;;) sink++;
  }
  return 0;
}
