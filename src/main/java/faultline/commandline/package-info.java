/** Command lines as options and values: which may be tried, and how one is made from another. */
@NullMarked
package faultline.commandline;

import org.jspecify.annotations.NullMarked;
