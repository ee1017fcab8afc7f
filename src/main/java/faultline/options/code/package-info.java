/** Facts about code that both the interpreter and the impact analysis need. */
@NullMarked
package faultline.options.code;

import org.jspecify.annotations.NullMarked;
