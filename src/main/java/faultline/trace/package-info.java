/** Replays a recorded run into a history of steps and their dependences, and slices it. */
@NullMarked
package faultline.trace;

import org.jspecify.annotations.NullMarked;
