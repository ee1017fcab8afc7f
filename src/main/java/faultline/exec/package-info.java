/** Runs test cases in a variant, from a snapshot or by fork. */
@NullMarked
package faultline.exec;

import org.jspecify.annotations.NullMarked;
