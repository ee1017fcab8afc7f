package faultline.triage;

import faultline.confine.Launch;
import faultline.model.Arguments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The program whose inputs are judged, and the ways in which it can be checked. */
sealed interface Subject permits BuiltSubject, ForeignSubject {
  /** One way to run it. */
  enum Check {
    /** With AddressSanitizer, or whichever sanitizer a foreign executable has. */
    SANITIZED,
    /** With MemorySanitizer. */
    INITIALISED,
    /** At full speed, where only a signal tells of a bug. */
    PLAIN,
    /** Under gdb, which also sees a signal that the program handles. */
    DEBUGGED;

    boolean hasSanitizer() {
      return this == SANITIZED || this == INITIALISED;
    }
  }

  /** In the order to try them: the one that tells most comes first. */
  List<Check> checks() throws IOException;

  Launch launch(Check check, Arguments arguments, Map<String, String> environment)
      throws IOException;

  /** Finds {@code llvm-symbolizer}. */
  Path symbolizer();
}
