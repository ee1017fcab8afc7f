/** The program as its author wrote it: expressions, lines and patches. */
@NullMarked
package faultline.source;

import org.jspecify.annotations.NullMarked;
