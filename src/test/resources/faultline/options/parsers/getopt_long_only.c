// With a code of 0, the program tells the options apart by their index.
//> --width <integer> undocumented
//> --wrap undocumented
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  struct option longs[] = {{"width", 1, NULL, 0}, {"wrap", 0, NULL, 0}, {NULL, 0, NULL, 0}};
  int width = 80, wrap = 0, index;
  while (getopt_long_only(argc, argv, "", longs, &index) == 0) {
    if (index == 0) width = atoi(optarg);
    else wrap = 1;
  }
  return printf("%d %d %d", width, wrap, getchar()) < 0;
}
