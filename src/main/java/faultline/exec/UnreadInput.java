package faultline.exec;

import faultline.model.Arguments;
import faultline.model.UserError;

/** The program ended without looking at its input. */
public final class UnreadInput extends UserError {
  private static final long serialVersionUID = 1;

  public UnreadInput(Arguments arguments, int status) {
    super(
        "the program exits with status %d without reading its input. %s; `faultline replay` shows what it prints."
            .formatted(
                status,
                arguments.namesInput()
                    ? "If it reads standard input, leave out the @@, and if it goes by the file's name, give one with -f"
                    : "If it takes a file, put @@ where the file's name belongs"));
  }
}
