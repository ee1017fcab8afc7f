package faultline.doctor;

import faultline.model.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * What one check found.
 *
 * @param text the fact and, unless all is well, what to do about it
 */
public record Diagnosis(Level level, String text) {
  /** How bad it is. */
  public enum Level {
    OK,
    /** faultline works, but is slower or finds less. */
    WARNING,
    /** faultline does not work until this is put right. */
    PROBLEM
  }

  /** Finds something out. It may fail as any part of faultline does. */
  interface Check {
    Diagnosis run() throws IOException;
  }

  static Diagnosis of(Check check) {
    try {
      return check.run();
    } catch (UserError e) {
      return new Diagnosis(Level.PROBLEM, String.valueOf(e.getMessage()));
    } catch (IOException | UncheckedIOException e) {
      return new Diagnosis(Level.PROBLEM, e.toString());
    }
  }

  static Diagnosis ok(String text) {
    return new Diagnosis(Level.OK, text);
  }

  static Diagnosis warning(String text) {
    return new Diagnosis(Level.WARNING, text);
  }

  static Diagnosis problem(String text) {
    return new Diagnosis(Level.PROBLEM, text);
  }
}
