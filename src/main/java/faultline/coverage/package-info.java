/** Which source some inputs reach, what keeps them from the rest, and inputs that get past that. */
@NullMarked
package faultline.coverage;

import org.jspecify.annotations.NullMarked;
