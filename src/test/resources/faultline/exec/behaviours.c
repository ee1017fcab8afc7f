/* usage: behaviours [-sSTATUS] [--file=PATH] [INPUT]
 *
 * The input is the name of a function below. Most first check that the process is as a fresh one
 * would be, and then leave it otherwise. Status 0 means that all was well, and a failed check exits
 * with its line number. A comment "restored" or "forked" marks those that must end so, and names
 * the route that the snapshot executor must take. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : _exit(__LINE__ % 255 + 1))
#define BEHAVIOUR(name)                                                              \
  static void name(void);                                                            \
  __attribute__((constructor)) static void add_##name(void) { add(#name, name); }    \
  __attribute__((noinline)) static void name(void)

#define MARK 0x600dfeedc0ffee11

static struct { const char *name; void (*act)(void); } behaviours[64];
static int behaviour_count, input = STDIN_FILENO;
static char text[64], **words, *input_path, *named_path, *early_block;
static volatile long sink, visits;
static __thread volatile int own_visits;

static void add(const char *name, void (*act)(void)) {
  behaviours[behaviour_count].name = name;
  behaviours[behaviour_count++].act = act;
}

static int exists(const char *path) { return access(path, F_OK) == 0; }

static int holds(const char *path, const char *expected) {
  char found[64] = "";
  int file = open(path, O_RDONLY);
  return read(file, found, sizeof found - 1) >= 0 && close(file) == 0 && !strcmp(found, expected);
}

static void put(const char *path, const char *content) {
  FILE *file = fopen(path, "w");
  CHECK(file && fprintf(file, "%s", content) >= 0 && fclose(file) == 0);
}

static void succeed(void) { _exit(0); }
static void on_signal(int number) { (void)number, _exit(0); }

BEHAVIOUR(variables) { /* restored */
  CHECK(!visits++ && !own_visits++ && (!early_block || !early_block[100000]++) && !getenv("VISITED"));
  setenv("VISITED", "yes", 1);
}

BEHAVIOUR(exit_handler) { /* restored */
  atexit(succeed);
  exit(9);
}

BEHAVIOUR(exit_inside_libc) { /* restored */
  atexit(succeed);
  error(9, ENOENT, "leaving");
}

BEHAVIOUR(closed_descriptors) { /* restored */
  CHECK(fclose(stdout) == 0 && close(STDERR_FILENO) == 0 && close(input) == 0);
}

BEHAVIOUR(leaked_descriptors) { /* restored */
  CHECK(open("/dev/null", O_RDONLY) == (input_path ? 4 : 3));
  for (int i = 0; i < 20; i++) CHECK(open(words[0], O_RDONLY) >= 0);
}

BEHAVIOUR(signal_settings) { /* restored */
  sigset_t blocked;
  CHECK(signal(SIGTERM, on_signal) == SIG_DFL);
  CHECK(sigprocmask(SIG_BLOCK, NULL, &blocked) == 0 && !sigismember(&blocked, SIGUSR1));
  sigaddset(&blocked, SIGUSR1);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
}

BEHAVIOUR(delivered_signal) { /* forked */
  signal(SIGUSR1, on_signal);
  raise(SIGUSR1);
  CHECK(0);
}

BEHAVIOUR(pending_alarm) { /* restored */
  CHECK(alarm(100) == 0);
}

BEHAVIOUR(clock_and_random) { /* restored */
  CHECK(time(NULL) == 1700000000);
  for (int i = rand() % 100; i > 0; i--) sink++;
}

BEHAVIOUR(locale) { /* restored */
  CHECK(!strcmp(setlocale(LC_ALL, NULL), "C") && setlocale(LC_ALL, "C.UTF-8"));
}

BEHAVIOUR(leaked_mappings) { /* restored */
  for (int i = 0; i < 100; i++) { /* Alternating protections keep the kernel from merging them. */
    char *page = mmap(NULL, 4096, PROT_READ | i % 2 * PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(page != MAP_FAILED && !*page);
    if (i % 2) *page = 1;
  }
}

BEHAVIOUR(stack_garbage) { /* restored */
  uint64_t garbage[20000];
  __asm__ volatile("" : : "r"(garbage) : "memory");
  for (int i = 0; i < 20000; i++) CHECK(garbage[i] != MARK);
  for (int i = 0; i < 10000; i++) garbage[i] = MARK;
  __asm__ volatile("" : : "r"(garbage) : "memory");
}

BEHAVIOUR(heap_garbage) { /* restored */
  for (size_t size = 16; size < 4 << 20; size *= 4) {
    uint64_t *volatile block = malloc(size);
    CHECK(block[size / 8 - 1] != MARK);
    block[size / 8 - 1] = MARK;
  }
}

BEHAVIOUR(output_files) { /* restored */
  CHECK(!exists("result") && !exists("/tmp/result") && mkdir("folder", 0700) == 0);
  put("result", "one"), put("/tmp/result", "two"), put("folder/result", "three");
  CHECK(holds("result", "one") && holds("/tmp/result", "two") && holds("folder/result", "three"));
}

BEHAVIOUR(paths_from_a_descriptor) { /* restored */
  struct stat facts;
  int here = open(".", O_RDONLY | O_DIRECTORY);
  CHECK(fstatat(here, "folder", &facts, 0) != 0 && mkdirat(here, "folder", 0700) == 0);
  int below = openat(here, "folder", O_RDONLY);
  CHECK(write(openat(below, "result", O_WRONLY | O_CREAT, 0600), "one", 3) == 3 && fsync(below) == 0);
  CHECK(renameat(below, "result", here, "moved") == 0 && holds("moved", "one"));
  CHECK(openat(below, "result", O_RDONLY) < 0 && unlinkat(here, "moved", 0) == 0);
}

BEHAVIOUR(listed_folder) { /* forked */
  put("result", "one");
  int listed = 0;
  DIR *here = opendir(".");
  for (struct dirent *entry; (entry = readdir(here));) listed += !strcmp(entry->d_name, "result");
  CHECK(listed == 1);
}

BEHAVIOUR(deleted_input) { /* restored */
  CHECK(!input_path || (unlink(input_path) == 0 && !exists(input_path)));
}

BEHAVIOUR(renamed_input) { /* restored */
  CHECK(!input_path || (!exists("old") && rename(input_path, "old") == 0 && holds("old", text)));
}

BEHAVIOUR(overwritten_input) { /* restored */
  if (input_path) put(input_path, "x"), CHECK(holds(input_path, "x"));
}

BEHAVIOUR(mapped_input) { /* restored */
  struct stat facts;
  CHECK(fstat(input, &facts) == 0 && facts.st_size == (long)strlen(text));
  char *copy = mmap(NULL, facts.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, input, 0);
  CHECK(copy != MAP_FAILED && !strcmp(copy, text));
  *copy = 'x';
}

BEHAVIOUR(edited_arguments) { /* restored */
  CHECK(words[0][0] == '/');
  words[0][0] = 'x';
  words[0] = "other";
}

BEHAVIOUR(changed_folder) { /* forked */
  put("before", "kept");
  CHECK(mkdir("deeper", 0700) == 0 && chdir("deeper") == 0 && holds("../before", "kept"));
  put("/tmp/result", "real");
}

static void *visit(void *block) { return visits++, free(block), NULL; }

BEHAVIOUR(threads) { /* forked */
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, visit, malloc(8)) == 0 && pthread_join(thread, NULL) == 0);
  CHECK(visits == 1);
}

BEHAVIOUR(child_that_crashes) { /* forked */
  int status;
  if (fork() == 0) abort();
  CHECK(wait(&status) > 0 && status != 0);
}

BEHAVIOUR(shell_command) { /* forked */
  CHECK(system("printf made >result") == 0 && holds("result", "made"));
}

#define SAME_LENGTH(...) CHECK(printf(__VA_ARGS__) == snprintf(NULL, 0, __VA_ARGS__))

BEHAVIOUR(printed_lengths) { /* restored */
  static const long numbers[] = {0, 1, -1, 9, 10, 255, -128, 65536, INT32_MIN, INT64_MIN, INT64_MAX};
  static const char *const flags[] = {"", "+", " ", "#", "-7", "012", ".0", "#.5", "+3.9"};
  static const char *const types[] = {"d", "hhd", "hi", "ld", "u", "hhu", "zu", "x", "llX", "o"};
  char format[32];
  for (int flag = 0; flag < 9; flag++)
    for (int type = 0; type < 10; type++) {
      snprintf(format, sizeof format, "<%%%s%s>", flags[flag], types[type]);
      for (int i = 0; i < 11; i++) SAME_LENGTH(format, numbers[i]);
    }
  SAME_LENGTH("%s|%30s|%.3s|%-*s|%.*s|%c|%5c|%%", text, text, text, -20, text, -1, text, 'a', 0);
  SAME_LENGTH("%f %d %p %s", 1.5, 7, (void *)text, named_path);
  SAME_LENGTH("%2$d %1$s", text, 12345);
}

/* Equal for two runs if one process lasted from the first to the second. */
BEHAVIOUR(own_number) { exit(getpid()); }

/* These need --file. */
BEHAVIOUR(memory_stream) { /* restored */
  char *printed;
  size_t size;
  FILE *stream = open_memstream(&printed, &size);
  CHECK(fprintf(stream, "%ld", sink + 42) == 2 && fclose(stream) == 0 && !strcmp(printed, "42"));
}

BEHAVIOUR(output_of_a_child) { /* forked */
  int ends[2];
  CHECK(pipe(ends) == 0);
  if (!fork()) dup2(ends[1], STDOUT_FILENO), printf("%ld", sink), exit(0);
  close(ends[1]);
  CHECK(read(ends[0], text, sizeof text) == 1 && wait(NULL) > 0);
}

BEHAVIOUR(read_named) { CHECK(holds(named_path, "original")); }

BEHAVIOUR(spoil_named) {
  CHECK(holds(named_path, "original") && chdir(".") == 0);
  put(named_path, "spoilt");
  unlink(named_path);
}

/* The path is in the input, so that the command line does not name it. */
static void reach_for(const char *path) {
  CHECK(open(path, O_RDONLY) < 0 && chmod(path, 0777) != 0 && unlink(path) != 0);
  CHECK(chdir(".") == 0); /* Again, without the snapshot's model of files. */
  CHECK(open(path, O_RDWR) < 0 && chmod(path, 0777) != 0 && unlink(path) != 0);
}

/* These end badly. */
static int descend(int depth) { return sink < 0 ? 0 : descend(depth + 1) + (int)sink; }

BEHAVIOUR(null_write) { visits++, *(volatile int *)sink = 1; }
BEHAVIOUR(aborts) { visits++, abort(); }
BEHAVIOUR(division) { visits++, sink = visits / sink; }
BEHAVIOUR(recursion) { visits++, sink = descend(0); }
BEHAVIOUR(heap_overwrite) { visits++, (early_block = malloc(20))[sink + 20] = 1; }
BEHAVIOUR(past_mapped_input) { sink = ((char *)mmap(NULL, 8192, PROT_READ, MAP_PRIVATE, input, 0))[4096]; }
BEHAVIOUR(own_handler) { signal(SIGSEGV, on_signal), null_write(); }
BEHAVIOUR(crash_after_escape) { CHECK(chdir(".") == 0), null_write(); }
BEHAVIOUR(endless_loop) { for (;;) visits++; }
BEHAVIOUR(endless_sleep) { for (visits++;;) sleep(100); }

BEHAVIOUR(greed) {
  enum { BYTES = 300 << 20 };
  memset(early_block = malloc(BYTES), 1, BYTES);
  endless_sleep();
}

/* Differs between a restored process and a forked one, whose input is a real file. */
BEHAVIOUR(tells_the_difference) {
  struct stat facts;
  fstat(input, &facts);
  exit(facts.st_ino == 1 << 30);
}

int main(int argc, char **argv) {
  int status = 0;
  words = argv;
  for (int i = 1; i < argc; i++) {
    if (!strncmp(argv[i], "-s", 2)) status = atoi(argv[i] + 2);
    else if (!strncmp(argv[i], "--file=", 7)) named_path = argv[i] + 7;
    else input_path = argv[i];
  }
  if (input_path) early_block = calloc(200000, 1); /* Otherwise there is no heap yet. */
  for (int i = 0; i < 100000; i++) visits = 0; /* start-up work */

  static char line[4096];
  if (input_path) input = open(input_path, O_RDONLY);
  CHECK(read(input, line, sizeof line - 1) >= 0);
  if (*line == '/') reach_for(line);
  strncpy(text, line, sizeof text - 1);
  for (int i = 0; i < behaviour_count; i++)
    if (!strcmp(text, behaviours[i].name)) behaviours[i].act();
  return status;
}
