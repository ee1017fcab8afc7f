package faultline.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns code addresses into source positions. A sanitizer would start {@code llvm-symbolizer} and
 * read the debug information anew for each crash, which costs far more than the run; this keeps one
 * and remembers its answers. It ends with faultline, when its input closes.
 */
final class Symbolizer implements AutoCloseable {
  private static final Pattern POSITION = Pattern.compile("(.*):(\\d+):\\d+");
  private static final String UNKNOWN = "??";

  private final Supplier<Path> tool;
  private final Map<String, List<Frame>> known = new HashMap<>();
  private @Nullable Process process;

  Symbolizer(Supplier<Path> tool) {
    this.tool = tool;
  }

  /** The frames at an address, innermost first: several where calls were inlined. */
  synchronized List<Frame> frames(String module, String offset) throws IOException {
    String code = module + "+" + offset;
    List<Frame> frames = known.get(code);
    if (frames == null) {
      // A question that it cannot parse gets an answer without the empty line that ends one.
      String quote = module.contains("\"") ? "'" : "\"";
      frames =
          module.contains(quote)
              ? List.of(Frame.of(null, null, 0, code))
              : ask(quote + module + quote + " " + offset, code);
      known.put(code, frames);
    }
    return frames;
  }

  private List<Frame> ask(String question, String code) throws IOException {
    if (process == null || !process.isAlive()) {
      // Its own session keeps it alive through a Ctrl-C, for the last crashes to be confirmed.
      ProcessBuilder builder = new ProcessBuilder("setsid", tool.get().toString());
      builder.environment().remove("DEBUGINFOD_URLS");
      builder.environment().remove("LLVM_SYMBOLIZER_OPTS");
      process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    }
    Writer questions = process.outputWriter(UTF_8);
    questions.write(question + "\n");
    questions.flush();

    BufferedReader answers = process.inputReader(UTF_8);
    List<Frame> frames = new ArrayList<>();
    for (String function; (function = answers.readLine()) != null && !function.isEmpty(); ) {
      Matcher position = POSITION.matcher(String.valueOf(answers.readLine()));
      boolean placed = position.matches() && !position.group(1).equals(UNKNOWN);
      // Without debug information the file comes from the symbol table: a bare name, and line 0.
      int line = placed ? Integer.parseInt(position.group(2)) : 0;
      String file =
          placed && (line > 0 || position.group(1).startsWith("/")) ? position.group(1) : null;
      frames.add(Frame.of(function.equals(UNKNOWN) ? null : function, file, line, code));
    }
    return frames.isEmpty() ? List.of(Frame.of(null, null, 0, code)) : frames;
  }

  @Override
  public synchronized void close() {
    if (process != null) {
      process.destroyForcibly();
    }
  }
}
