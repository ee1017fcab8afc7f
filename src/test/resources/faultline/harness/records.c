#include "records.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct reader {
  int fed;
};
struct document {
  int size;
};

static int look(const void *input, size_t size) {
  if (size >= 3 && memcmp(input, "BUG", 3) == 0) abort();
  return (int)size;
}

reader *reader_new(void) { return calloc(1, sizeof(reader)); }
void reader_free(reader *self) { free(self); }
int reader_feed(reader *self, const byte *bytes, size_t length) { return self->fed += look(bytes, length); }
int reader_read(reader *self, byte *buffer, size_t length) { return !memset(buffer, self->fed, length); }

void scanner_init(scanner *self) { self->depth = calloc(1, sizeof(int)); }
void scanner_destroy(scanner *self) { free(self->depth); }
int scan_range(scanner *self, const char *begin, const char *end) { return *self->depth = look(begin, end - begin); }

document *parse_text(const char *text, int flags) {
  document *result = malloc(sizeof *result);
  result->size = look(text, strlen(text)) + flags;
  return result;
}
void document_free(document *self) { free(self); }

int unpack(byte *dest, unsigned long *dest_len, const byte *source, unsigned long source_len) {
  memset(dest, 0, *dest_len);
  return look(source, source_len);
}

int load_named(const char *name, char *data, int size) {
  if (size) data[size - 1] = *name;
  return look(data, size);
}

int load_stream(FILE *in) {
  char head[8];
  return look(head, fread(head, 1, sizeof head, in));
}

int load_path(const char *filename, int *error) {
  FILE *in = fopen(filename, "rb");
  *error = load_stream(in);
  return fclose(in);
}

int load_descriptor(int fd) {
  char head[8];
  return look(head, read(fd, head, sizeof head));
}

int save_path(const char *filename) { return *filename; }
int add(int one, int other) { return one + other; }

/* No header declares this one. */
int undeclared(reader *self, const void *data, unsigned size) { return self->fed + look(data, size); }
