/* A comment names each line that a test looks for. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char in[32];

static void fail(void) {
  fputs("bad input\n", stderr);
  exit(1);
}

static int extended(void) {
  int sum = 0;
  for (int i = 0; i < 4; i++)
    sum += in[i];
  if (sum == 7)
    puts("seven");
  sum *= 2;
  printf("%d\n", sum);
  return sum;
}

/* Neither side of either comparison is in the input, and the second changes what the first sums. */
static int sealed(void) {
  uint32_t a, b, seal;
  memcpy(&a, in + 4, 4);
  memcpy(&b, in + 8, 4);
  memcpy(&seal, in + 12, 4);
  if ((seal ^ a) + b != 0 || (b & 0xffff)) return 0;
  if ((a ^ a >> 7) * 33 + b == 0x5bd1e995u)
    abort();
  return 0;
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "-v") == 0) /* option */
    puts("verbose"); /* verbose */
  size_t length = fread(in, 1, sizeof in, stdin);
  int version = (signed char)in[0] - '0';
  if (version > 40) /* version */
    return extended(); /* unreached */
  switch (in[1]) { /* kind */
  case 'f':
    fail();
    puts("never"); /* after exit */
    break;
  case 'c':
    *(volatile int *)0 = 1; /* crash */
    break;
  case 's':
    return length < 16 ? 1 : sealed();
  }
  return 0; /* end */
}
