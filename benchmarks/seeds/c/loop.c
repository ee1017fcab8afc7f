#include <stdio.h>
static char t[4] = {1, 2};
void h(void) { int i; for (i = 0; i < 4; i++) /* each */ printf("%d", t[i]); }
