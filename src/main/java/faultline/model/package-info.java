/** Plain records that every other package speaks in. */
@NullMarked
package faultline.model;

import org.jspecify.annotations.NullMarked;
