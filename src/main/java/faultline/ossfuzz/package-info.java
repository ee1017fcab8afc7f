/** OSS-Fuzz's conventions: what its {@code build.sh} expects, and what it leaves by a harness. */
@NullMarked
package faultline.ossfuzz;

import org.jspecify.annotations.NullMarked;
