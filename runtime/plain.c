/* What a variant without a sanitizer has in place of sanitized.c. */
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>

const bool faultline_sanitized = false;

uintptr_t faultline_shadow(uintptr_t address) { return address; }

void faultline_wrote(void *bytes, size_t count) { (void)bytes, (void)count; }

static void end_early(int status, void *unused) {
  (void)unused;
  if (!faultline_is_the_run()) return; /* its parent may be waiting for its output */
  faultline_heap_check();
  faultline_end_run(EXITED, status & 0xff);
}

/* The handlers that main registers still run. Static destructors and the loader's clean-up, which
 * can cost as much as a small run, are left to the checked variant. */
void faultline_variant_start(void) {
  on_exit(end_early, NULL);
  /* The heap comes into being on first use, and has to be there at the snapshot to be restored. */
  void *volatile block = malloc(1);
  free(block);
  /* Or the heap would be laid out differently when printing is skipped. */
  static char buffer[PAGE];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}
