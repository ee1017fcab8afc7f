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

__attribute__((weak)) size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
                                                     unsigned seed);
__attribute__((weak)) size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                                       const uint8_t *other, size_t other_size,
                                                       uint8_t *out, size_t max_size, unsigned seed);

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

/* With FAULTLINE_MUTATE set, the program runs no input but lends out its custom mutators, over its
 * standard input and output. faultline.exec.CustomMutators is the other end.
 *
 *   program:   GREETING, then a number: 1 if it has a mutator, plus 2 if it has a crossover
 *   faultline: MUTATE or CROSS, seed, max_size, a block; for CROSS another
 *   program:   RESULT, 0, a block; before that, for each call of LLVMFuzzerMutate: HELP, max_size,
 *              a block, which faultline answers with a block
 *
 * A number has 32 bits. A block is its size and its bytes. */
#define GREETING "\0faultline mutators"
enum { MUTATE, CROSS };
enum { RESULT, HELP };
static int requests = -1, answers = -1;

static void send_bytes(const void *bytes, size_t size) {
  for (ssize_t count; size > 0; size -= count, bytes = (const char *)bytes + count)
    if ((count = write(answers, bytes, size)) < 0) _exit(EXIT_FAILURE);
}

static void send_block(uint32_t tag, size_t max_size, const uint8_t *data, size_t size) {
  uint32_t head[] = {tag, max_size, size};
  send_bytes(head, sizeof head);
  send_bytes(data, size);
}

static uint32_t receive_number(void) {
  uint32_t number;
  if (fill(requests, (uint8_t *)&number, sizeof number, "request") < sizeof number) _exit(0);
  return number;
}

static size_t receive_block(uint8_t *room) { return fill(requests, room, receive_number(), "request"); }

__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size) {
  if (answers < 0) return size;
  send_block(HELP, max_size < INT_MAX ? max_size : INT_MAX, data, size);
  return receive_block(data);
}

/* What the harness prints must not get among the answers. */
static void take_over_streams(void) {
  requests = fcntl(STDIN_FILENO, F_DUPFD, 3);
  answers = fcntl(STDOUT_FILENO, F_DUPFD, 3);
  for (int standard = 0; standard <= 2; standard++) {
    close(standard);
    if (open("/dev/null", O_RDWR) != standard) _exit(EXIT_FAILURE);
  }
}

static void serve_mutators(void) {
  uint32_t offers = (LLVMFuzzerCustomMutator ? 1 : 0) + (LLVMFuzzerCustomCrossOver ? 2 : 0);
  send_bytes(GREETING, sizeof GREETING - 1);
  send_bytes(&offers, sizeof offers);
  for (uint8_t *data = NULL;;) {
    uint32_t kind = receive_number(), seed = receive_number(), max_size = receive_number();
    data = resize(data, 3 * (size_t)max_size, "request");
    uint8_t *other = data + max_size, *out = kind == CROSS ? other + max_size : data;
    size_t size = receive_block(data);
    if (kind == CROSS)
      size = LLVMFuzzerCustomCrossOver(data, size, other, receive_block(other), out, max_size, seed);
    else
      size = LLVMFuzzerCustomMutator(data, size, max_size, seed);
    send_block(RESULT, 0, out, size < max_size ? size : max_size);
  }
}

int main(int argc, char **argv) {
  int mutating = (LLVMFuzzerCustomMutator || LLVMFuzzerCustomCrossOver) && getenv("FAULTLINE_MUTATE");
  if (mutating) take_over_streams();
  if (LLVMFuzzerInitialize) LLVMFuzzerInitialize(&argc, &argv);
  if (mutating) serve_mutators();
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
