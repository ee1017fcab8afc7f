/** Bit-vector terms and path conditions of a recorded run, and the solver that decides them. */
@NullMarked
package faultline.symbolic;

import org.jspecify.annotations.NullMarked;
