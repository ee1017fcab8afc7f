/* The last object in the executable and in each of the project's shared libraries.
 *
 * Every module puts its edge counters in one section. This file ends that section with a page of
 * its own, which makes it whole pages that can be shared with the supervising process. It ends the
 * runtime's KEPT variables likewise, so that they share no page with what is restored. */
#include "runtime.h"

__asm__(
    ".pushsection faultline_counters, \"aw\", @progbits\n"
    ".globl __faultline_fuel\n"
    ".hidden __faultline_fuel\n"
    ".balign 64\n"
    "__faultline_fuel: .quad 0x7fffffffffffffff\n"
    ".balign 4096\n"
    ".popsection\n"
    ".pushsection faultline_kept, \"awR\", @progbits\n"
    ".balign 4096\n"
    ".zero 4096\n"
    ".popsection\n");

#define HIDDEN __attribute__((visibility("hidden")))
extern HIDDEN char __ehdr_start[], __start_faultline_counters[];
extern HIDDEN int64_t __faultline_fuel;

/* The variants that have no counters call this in each function and loop. */
void __faultline_tick(void) {
  if (--__faultline_fuel < 0) __builtin_trap();
}

EXPORT void __faultline_add_image(void *base, void *counters, int64_t *fuel);

__attribute__((constructor)) static void announce(void) {
  __faultline_add_image(__ehdr_start, __start_faultline_counters, &__faultline_fuel);
}
