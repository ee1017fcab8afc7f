/** An immutable model of a program's unoptimised IR, which is all that analyses see of it. */
@NullMarked
package faultline.program;

import org.jspecify.annotations.NullMarked;
