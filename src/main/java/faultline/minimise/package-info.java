/** Makes a corpus or one input smaller while its coverage stays the same. */
@NullMarked
package faultline.minimise;

import org.jspecify.annotations.NullMarked;
