/** Confirms, classifies, groups and minimises crashes. {@code docs/findings.md} has the rules. */
@NullMarked
package faultline.triage;

import org.jspecify.annotations.NullMarked;
