package faultline.store;

import faultline.model.Limits;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The options of faultline's on which a campaign's results depend, such as -t, with their values.
 */
public final class Terms {
  static final String NAME = "run_options";

  private Terms() {}

  public static Map<String, String> in(CampaignFolder folder) throws IOException {
    Map<String, String> terms = new HashMap<>();
    // Folders without the file have the time limit among their statistics.
    Timeline.of(folder).count("exec_timeout").stream()
        .filter(millis -> millis != Limits.DEFAULT.time().toMillis())
        .forEach(millis -> terms.put("-t", Long.toString(millis)));
    folder.read(NAME).stream()
        .filter(line -> line.matches("-\\w .+"))
        .forEach(line -> terms.put(line.substring(0, 2), line.substring(3)));
    return terms;
  }

  public static void write(Map<String, String> terms, CampaignFolder folder) throws IOException {
    if (!terms.isEmpty() || folder.has(NAME)) {
      folder.write(
          NAME,
          terms.entrySet().stream()
              .map(it -> it.getKey() + " " + it.getValue() + "\n")
              .collect(Collectors.joining()));
    }
  }
}
