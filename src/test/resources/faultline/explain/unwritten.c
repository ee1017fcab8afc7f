#include <stdio.h>
#include <stdlib.h>

struct options {
  int level, mode;
};

static struct options *parse(int first) {
  struct options *options = malloc(sizeof *options); /* cause v */
  options->level = first;
  if (getchar() < 5) options->mode = 1;
  return options;
}

int main(void) {
  struct options *options = parse(getchar());
  int status = 0;
  if (options->mode) status = 1;
  free(options);
  return status;
}
