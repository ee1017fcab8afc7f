/** Follows the variables that options set through the rest of the program. */
@NullMarked
package faultline.options.impact;

import org.jspecify.annotations.NullMarked;
