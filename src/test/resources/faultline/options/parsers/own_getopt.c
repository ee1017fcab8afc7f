// The program has a copy of getopt_long under a prefix, with codes of 64 bits.
//> -q undocumented
//> -n --count <integer> undocumented
//> --wide undocumented
//> --tall undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct row { const char *name; int has_arg; long *flag, val; };
char *my_optarg;
int my_optind = 1;
int my_getopt_long(int argc, char **argv, const char *letters, const struct row *row, int *index) {
  if (my_optind >= argc || argv[my_optind][0] != '-') return -1;
  char *word = argv[my_optind++] + 1, *letter = strchr(letters, *word);
  if (letter) return my_optarg = letter[1] == ':' ? argv[my_optind++] : NULL, *letter;
  while (row->name && strcmp(row->name, word + (*word == '-'))) row++;
  if (row->has_arg) my_optarg = argv[my_optind++];
  return !row->name ? '?' : row->flag ? (*row->flag |= row->val, 0) : row->val;
}
static long shape, quiet, count;
static const struct row rows[] = {
    {"count", 1, NULL, 'n'}, {"wide", 0, &shape, 1L << 40}, {"tall", 0, &shape, 1L << 41}, {0}};
int main(int argc, char **argv) {
  for (int c; (c = my_getopt_long(argc, argv, "qn:", rows, NULL)) != -1;) {
    if (c == 'q') quiet = 1;
    else if (c == 'n') count = atoi(my_optarg);
    else if (c) return 2;
  }
  return getchar() == shape + quiet + count;
}
