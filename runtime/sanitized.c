/* The runtime's link to AddressSanitizer or MemorySanitizer. */
#include "runtime.h"

#include <stdlib.h>

WEAK void *__asan_get_report_pc(void);
WEAK void __msan_unpoison(const volatile void *bytes, size_t count);
void __sanitizer_set_death_callback(void (*callback)(void));

const bool faultline_sanitized = true;

void faultline_wrote(void *bytes, size_t count) {
  if (__msan_unpoison) __msan_unpoison(bytes, count);
}

/* Called before the report is printed, which would take longer than a hundred runs. One frame more
 * than for a signal, because the innermost may be the sanitizer's own memcpy. */
EXPORT void __asan_on_error(void) {
  if (faultline_channel) faultline_crash(0, (uintptr_t)__asan_get_report_pc(), 4);
}

/* Leaks and uninitialised values. The first frames are the sanitizer's. */
static void on_death(void) { faultline_crash(0, 0, 8); }

void faultline_variant_start(void) {
  __sanitizer_set_death_callback(on_death);
  /* The allocator sets up each size class on first use, which every run would otherwise repeat. */
  for (size_t size = 1; size < 128 << 10; size += size / 8 + 8) {
    void *volatile block = malloc(size);
    free(block);
  }
}
