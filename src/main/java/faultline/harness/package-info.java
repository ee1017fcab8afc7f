/** Finds a library's functions that take input, and writes a libFuzzer harness for one. */
@NullMarked
package faultline.harness;

import org.jspecify.annotations.NullMarked;
