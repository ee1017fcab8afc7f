/* What `faultline doctor` builds and runs. The first byte of the input picks an error that only a
 * sanitizer sees. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int choice = getchar();
  volatile char *block = malloc(8);
  if (choice == 'a') putchar(block[8]);
  if (choice == 'm' && block[0]) puts("set");
  free((void *)block);
  return 0;
}
