package faultline.store;

import faultline.model.Arguments;
import faultline.model.UserError;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * What a campaign's folder says about itself.
 *
 * @param command the program and its arguments, as the user gave them
 * @param varied whether inputs may have {@link OwnArguments}. Only then is the format 2, so that a
 *     faultline which knows nothing of them refuses the folders that it would misread, and no other
 */
record Manifest(List<String> command, boolean varied) {
  static final String NAME = "faultline.properties";

  static Manifest in(Path root) throws IOException {
    Properties facts = new Properties();
    try (Reader reader = Files.newBufferedReader(root.resolve(NAME))) {
      facts.load(reader);
    }
    String format = facts.getProperty("format");
    if (!"1".equals(format) && !"2".equals(format)) {
      throw new UserError(
          "%s has format %s, and this faultline reads formats 1 and 2. Use a newer faultline."
              .formatted(root, format));
    }
    List<String> command = new ArrayList<>();
    while (facts.containsKey("argv." + command.size())) {
      command.add(facts.getProperty("argv." + command.size()));
    }
    return new Manifest(command, format.equals("2"));
  }

  Arguments arguments() {
    return new Arguments(command.stream().skip(1).toList());
  }

  void writeIn(Path root) throws IOException {
    Properties facts = new Properties();
    facts.setProperty("format", varied ? "2" : "1");
    for (int i = 0; i < command.size(); i++) {
      facts.setProperty("argv." + i, command.get(i));
    }
    StringWriter text = new StringWriter();
    facts.store(
        text,
        varied
            ? "An input is run with this command line unless arguments/ has its own."
            : "Every input in this folder is run with this command line.");
    AtomicFiles.write(root.resolve(NAME), text.toString());
  }
}
