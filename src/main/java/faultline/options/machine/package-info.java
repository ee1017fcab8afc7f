/** Interprets a program's start on a made-up command line, without running anything. */
@NullMarked
package faultline.options.machine;

import org.jspecify.annotations.NullMarked;
