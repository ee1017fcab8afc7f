/** What the C and C++ libraries do to memory, for code that is called but has no IR. */
@NullMarked
package faultline.libc;

import org.jspecify.annotations.NullMarked;
