/** A whole fuzzing job: workers, findings and the output folder. */
@NullMarked
package faultline.campaign;

import org.jspecify.annotations.NullMarked;
