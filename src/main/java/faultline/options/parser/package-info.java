/** Learns a parser's options from how it treats made-up command lines. */
@NullMarked
package faultline.options.parser;

import org.jspecify.annotations.NullMarked;
