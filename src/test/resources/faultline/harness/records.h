/* A library with one function for each way of taking input. Each aborts on input that starts "BUG". */
#include <stddef.h>
#include <stdio.h>

typedef unsigned char byte;
typedef struct reader reader;
typedef struct document document;
typedef struct {
  int *depth;
} scanner;

reader *reader_new(void);
void reader_free(reader *self);
int reader_feed(reader *self, const byte *bytes, size_t length);
int reader_read(reader *self, byte *buffer, size_t length);

void scanner_init(scanner *self);
void scanner_destroy(scanner *self);
int scan_range(scanner *self, const char *begin, const char *end);

document *parse_text(const char *text, int flags);
void document_free(document *self);

int unpack(byte *dest, unsigned long *dest_len, const byte *source, unsigned long source_len);
int load_named(const char *name, char *data, int size);
int load_path(const char *filename, int *error);
int load_stream(FILE *in);
int load_descriptor(int fd);
int save_path(const char *filename);
int add(int one, int other);
