package faultline.triage;

import java.util.List;

/**
 * A sanitizer's or debugger's account of a run.
 *
 * @param stack where it went wrong, innermost frame first
 * @param text the whole account, with source positions
 */
record Report(Symptom symptom, List<Frame> stack, String text) {
  /** For when no tool was watching. */
  static Report bare(Symptom symptom) {
    return new Report(symptom, List.of(), "");
  }
}
