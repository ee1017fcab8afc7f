// Every long option takes a value, and its first letter picks the names to compare it with.
//> --border <integer> undocumented
//> --bold <integer> undocumented
//> --margin <integer> undocumented
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int border, bold, margin;
int main(int argc, char **argv) {
  for (int i = 1; i + 1 < argc && argv[i][0] == '-' && argv[i][1] == '-'; i += 2) {
    const char *name = argv[i] + 2;
    switch (*name) {
      case 'b':
        if (!strcmp(name, "border")) border = atoi(argv[i + 1]);
        else if (!strcmp(name, "bold")) bold = atoi(argv[i + 1]);
        break;
      case 'm':
        if (!strcmp(name, "margin")) margin = atoi(argv[i + 1]);
        break;
    }
  }
  return getchar() == border + bold + margin;
}
