/** Runs the program under test where it can do no harm. {@code docs/confinement.md} says how. */
@NullMarked
package faultline.confine;

import org.jspecify.annotations.NullMarked;
