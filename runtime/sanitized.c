/* The runtime's link to AddressSanitizer or MemorySanitizer. */
#include "runtime.h"

#include <stdlib.h>

WEAK void *__asan_get_report_pc(void);
WEAK void __asan_get_shadow_mapping(size_t *scale, size_t *offset);
WEAK void __msan_unpoison(const volatile void *bytes, size_t count);
void __sanitizer_set_death_callback(void (*callback)(void));

const bool faultline_sanitized = true;

/* MemorySanitizer's mapping is fixed for x86-64 Linux in msan.h; code that it compiles has it built
 * in. */
uintptr_t faultline_shadow(uintptr_t address) {
  if (!__asan_get_shadow_mapping) return address ^ 0x500000000000;
  size_t scale, offset;
  __asan_get_shadow_mapping(&scale, &offset);
  return (address >> scale) + offset;
}

void faultline_wrote(void *bytes, size_t count) {
  if (__msan_unpoison) __msan_unpoison(bytes, count);
}

/* Called before the report is printed, which would take longer than a hundred runs. One frame more
 * than for a signal, because the innermost may be the sanitizer's own memcpy. */
EXPORT void __asan_on_error(void) {
  if (faultline_channel) faultline_crash(0, (uintptr_t)__asan_get_report_pc(), 4);
}

/* A report of a leak or an uninitialised value is known by the innermost frames that it prints. */
static uint64_t printed_frames;
static int frames_left = 3;

EXPORT void __sanitizer_on_print(const char *text) {
  for (; *text && frames_left; text++) {
    if (!after_prefix(text, "    #")) continue;
    while (text[1] && *++text != '\n') printed_frames = mix(printed_frames, *text);
    frames_left--;
  }
}

static void on_death(void) { faultline_crash_as(printed_frames); }

static void end_early(int status, void *unused) {
  (void)unused;
  if (faultline_dispatching) faultline_end_run(EXITED, status & 0xff);
}

/* Registered first, so run after the static destructors. What is left is the sanitizer's own
 * tidying up, which takes longer than most runs. */
__attribute__((constructor(101))) static void arrange_early_end(void) { on_exit(end_early, NULL); }

void faultline_variant_start(void) {
  __sanitizer_set_death_callback(on_death);
  /* The allocator sets up each size class on first use, which every run would otherwise repeat. */
  for (size_t size = 1; size < 128 << 10; size += size / 8 + 8) {
    void *volatile block = malloc(size);
    free(block);
  }
}
