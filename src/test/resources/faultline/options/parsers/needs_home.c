// It gives up before its parser, for want of a variable in the environment.
//> -k undocumented
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int keep = 0;
  if (!getenv("DEMO_HOME")) exit(2);
  while (getopt(argc, argv, "k") == 'k') keep = 1;
  return getchar() == keep;
}
