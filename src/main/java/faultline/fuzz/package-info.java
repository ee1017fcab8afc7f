/** The search: corpus, feedback, scheduling, mutation and the stages that use them. */
@NullMarked
package faultline.fuzz;

import org.jspecify.annotations.NullMarked;
