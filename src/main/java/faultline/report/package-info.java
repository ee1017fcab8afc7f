/**
 * Findings for people and for other tools: one HTML page, and SARIF. Nothing here runs a program.
 */
@NullMarked
package faultline.report;

import org.jspecify.annotations.NullMarked;
