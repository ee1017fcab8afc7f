/*
 * The main function of a program that only defines LLVMFuzzerTestOneInput. It runs the fuzz target
 * once on each file named on the command line, or else on standard input.
 *
 * The compiler shim links this in as an ordinary unit, so it runs for every input of a campaign,
 * and all memory that it touches has to be restored afterwards. Hence no stdio and no spare buffer.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);

/* A custom mutator refers to this function of libFuzzer's. Nothing calls the mutator here. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size) {
  (void)data;
  (void)max_size;
  return size;
}

static void fail(const char *name) {
  perror(name);
  exit(EXIT_FAILURE);
}

/* Reads until the block is full or the input ends. */
static size_t fill(int fd, uint8_t *block, size_t capacity, const char *name) {
  size_t size = 0;
  while (size < capacity) {
    ssize_t count = read(fd, block + size, capacity - size);
    if (count == 0) break;
    if (count > 0) size += (size_t)count;
    else if (errno != EINTR) fail(name);
  }
  return size;
}

static uint8_t *resize(uint8_t *block, size_t size, const char *name) {
  if (size == 0) { /* realloc would return no block. */
    free(block);
    block = NULL;
  }
  block = realloc(block, size);
  if (!block) fail(name);
  return block;
}

/* The block has the input's exact size, so that the sanitizer sees a read just past its end. */
static void run(int fd, const char *name) {
  struct stat status;
  if (fstat(fd, &status) != 0) fail(name);
  int sized = S_ISREG(status.st_mode);
  size_t capacity = sized ? (size_t)status.st_size : PIPE_BUF;
  uint8_t *data = resize(NULL, capacity, name);
  size_t size = fill(fd, data, capacity, name);
  while (!sized && size == capacity) {
    data = resize(data, capacity *= 2, name);
    size += fill(fd, data + size, capacity - size, name);
  }
  if (size != capacity) data = resize(data, size, name);
  LLVMFuzzerTestOneInput(data, size);
  free(data);
}

int main(int argc, char **argv) {
  if (LLVMFuzzerInitialize) LLVMFuzzerInitialize(&argc, &argv);
  int files = 0;
  for (int i = 1; i < argc; i++) {
    if (argv[i][0] == '-') continue; /* One of libFuzzer's flags, or the target's own. */
    int fd = open(argv[i], O_RDONLY);
    if (fd < 0) fail(argv[i]);
    run(fd, argv[i]);
    close(fd);
    files++;
  }
  if (files == 0) run(STDIN_FILENO, "standard input");
  return 0;
}
