package faultline.cli;

import java.io.PrintWriter;
import java.util.Map;
import picocli.CommandLine.Option;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** The {@code --json} option: one JSON document on standard output, and nothing else there. */
final class Json {
  @Option(names = "--json", description = "Prints the result as one JSON document.")
  private boolean wanted;

  boolean wanted() {
    return wanted;
  }

  /** In ASCII, so that it is valid whatever the terminal's encoding. */
  static void print(PrintWriter out, Map<String, ?> document) {
    JsonMapper mapper = JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    out.println(mapper.writerWithDefaultPrettyPrinter().writeValueAsString(document));
    out.flush();
  }
}
