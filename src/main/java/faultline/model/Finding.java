package faultline.model;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bug and the inputs that show it.
 *
 * @param input the smallest input
 * @param inputs all inputs as they were found
 * @param foundAfterSeconds null unless a search found it
 * @param replay the shell command that shows it again
 */
public record Finding(
    Fault fault,
    Path input,
    Arguments arguments,
    List<Path> inputs,
    @Nullable Double foundAfterSeconds,
    String replay) {
  public Finding {
    inputs = List.copyOf(inputs);
  }

  public String id() {
    return fault.group();
  }
}
