/** Derives a program's variants from its IR, and caches them. */
@NullMarked
package faultline.instrument;

import org.jspecify.annotations.NullMarked;
