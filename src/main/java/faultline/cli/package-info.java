/** Parses the command line, wires the parts together and prints. */
@NullMarked
package faultline.cli;

import org.jspecify.annotations.NullMarked;
