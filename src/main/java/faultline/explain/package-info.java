/** Finds the cause of a crash: the faulty line, its condition and a tested guard. */
@NullMarked
package faultline.explain;

import org.jspecify.annotations.NullMarked;
