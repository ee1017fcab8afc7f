/** Finds a program's options in its code, and which of them act together. */
@NullMarked
package faultline.options;

import org.jspecify.annotations.NullMarked;
