/* The first byte of the input picks an error that only a sanitizer sees, or a look-alike. */
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern "C" int twice(int);

static char table[8];
static volatile int eight = 8, sink;
static char *volatile pointer;

struct Counted {
  ~Counted() { sink = 0; }
};

__attribute__((no_sanitize("address"))) static int peek(const char *at) { return *at; }

__attribute__((noinline)) static void escape() {
  char local[8] = "";
  pointer = local;
}

int main() {
  char local[8] = "", copy[32];
  char *heap = (char *)calloc(8, 1);
  switch (getchar()) {
    case 'h': sink = heap[eight]; break;
    case 'd': heap[eight] = 1; break; /* a dead store, which an optimiser would drop */
    case 's': sink = local[eight]; break;
    case 'g': sink = table[eight]; break;
    case 'm': memcpy(copy, heap, eight + 1); break;
    case 'f': free(heap); return heap[0];
    case 'c': { char inner[8] = ""; pointer = inner; } sink = *pointer; break;
    case 'r': escape(); sink = *pointer; break;
    case 'n': delete (Counted *)(pointer = (char *)new Counted[2]); break;
    case 'l': for (int i = 0; i < 9; i++) pointer = (char *)malloc(40); break;
#if __has_feature(address_sanitizer)
    case 'p': ASAN_POISON_MEMORY_REGION(heap, 8); sink = heap[0]; break;
#endif
    case 'N': sink = peek(heap + eight); break;
  }
  free(heap);
  return twice(0);
}
