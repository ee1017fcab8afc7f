/* The first byte of the input picks a bug. A comment of the form
 *     LETTER: KIND CWE [plain]
 * marks the line that a finding must name; "plain" where no sanitizer is needed to see it. */
#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char input[4096], table[8];
static volatile int zero, eight = 8, sink;
static char *volatile pointer;

static void leave_quietly(int signal) { _exit(0); }

static void escape(void) {
  char local[8];
  pointer = local;
}

static int pong(int depth);
static int ping(int depth) { return pong(depth + 1) + 1; } /* r: stack-overflow 674 plain */
static int pong(int depth) { return ping(depth + 1) + 1; }

static void copy(char *to, size_t size) { memcpy(to, input, size); } /* m: heap-buffer-overflow 122 */
static void read_name(char *to) { copy(to, 9); }
static void read_title(char *to) { copy(to, 10); }

static void spin(void) { for (;;) sink++; } /* z: hang 835 plain */

int main(int argc, char **argv) {
  alarm(60);
  FILE *file = argc > 1 ? fopen(argv[1], "rb") : stdin;
  size_t size = fread(input, 1, sizeof input - 1, file);
  char local[8] = "";
  char *heap = malloc(8);
  switch (input[0]) {
  case 'h': heap[eight] = 1; break; /* h: heap-buffer-overflow 122 */
  case 'H': sink = heap[eight]; break; /* H: heap-buffer-overflow 125 */
  case 's': local[eight] = 1; break; /* s: stack-buffer-overflow 121 */
  case 'g': sink = table[eight]; break; /* g: global-buffer-overflow 125 */
  case 'u': free(heap); return heap[zero]; /* u: heap-use-after-free 416 */
  case 'U': escape(); sink = *pointer; break; /* U: stack-use-after-return 562 */
  case 'd': free(pointer = heap); free(pointer); return 0; /* d: double-free 415 plain */
  case 'f': free(pointer = heap + 1); break; /* f: invalid-free 763 plain */
  case 'n': sink = pointer[eight]; break; /* n: null-dereference 476 plain */
  case 'S': signal(SIGSEGV, leave_quietly); *pointer = 1; break; /* S: null-dereference 476 plain */
  case 'w': pointer[1L << 40] = 1; break; /* w: invalid-access 119 plain */
  case '/': sink = eight / zero; break; /* /: divide-by-zero 369 plain */
  case 'a': assert(zero == 1); break; /* a: assertion-failure 617 plain */
  case 'A': abort(); /* A: abort 617 plain */
  case 'i': __builtin_trap(); /* i: illegal-instruction 758 plain */
  case 'l': for (int i = 0; i < 9; i++) pointer = malloc(40); break; /* l: memory-leak 401 */
  case 'M': pointer = malloc((size_t)eight << 40); *pointer = 1; break; /* M: memory-exhaustion 789 */
  case 'm': read_name(heap); break;
  case 't': read_title(heap); break;
  case 'r': return ping(0);
  case 'R': return pong(0);
  case 'z': spin(); break;
  case 'x': heap[atol(input + 1)] = 1; break;
  case 'k': if (memchr(input, '!', size)) heap[eight] = 1; break;
  case 'v': pointer = malloc(8); pointer = NULL; if (heap[zero] == 7) puts("seven"); break;
  case 'B': memset(pointer = malloc(400 << 20), 1, 400 << 20); sleep(30); break;
  case 'e':
    fputs("==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n", stderr);
    free(heap);
    return 139;
  }
  free(heap);
  puts("all is well");
  return 0;
}
