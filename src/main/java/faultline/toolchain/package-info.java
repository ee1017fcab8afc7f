/** Clang, the compiler shim, and the IR and provenance that a built program carries. */
@NullMarked
package faultline.toolchain;

import org.jspecify.annotations.NullMarked;
