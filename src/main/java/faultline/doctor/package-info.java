/** Tries out what faultline needs of a machine and of a program, and names each cure. */
@NullMarked
package faultline.doctor;

import org.jspecify.annotations.NullMarked;
