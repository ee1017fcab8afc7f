/** The user's terminal: what it can show, a part of it that is redrawn, and its signals. */
@NullMarked
package faultline.terminal;

import org.jspecify.annotations.NullMarked;
