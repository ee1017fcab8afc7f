package faultline.cli;

import faultline.testing.Cli;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A finished campaign on {@code slots.c}, which has one bug. The source file and an argument are
 * named in markup.
 *
 * @param finding as {@code fuzz --json} printed it
 */
record Slots(Path project, JsonNode finding) {
  static final String FILE = "<b id=\"planted\">é & co.c";
  static final String ARGUMENT = "<i id=planted>";
  static final int FAULTY_LINE = 12;

  static Slots fuzzedIn(Path project) throws IOException {
    Files.copy(Path.of("src/test/resources/faultline/cli/slots.c"), project.resolve(FILE));
    Programs.write(project, "seeds/valid", "Sa1a");
    build(project);
    return new Slots(project, fuzz(project, "out").expecting(1).json().at("/findings/0"));
  }

  static void build(Path project) {
    Programs.shell(project, "cc *.c -o slots");
  }

  static Cli.Result fuzz(Path project, String out, String... options) {
    ProcessBuilder command = Cli.command(project, "fuzz", "--json", "-E", "3000", "-s", "1");
    command.command().addAll(List.of(options));
    command.command().addAll(List.of("-i", "seeds", "-o", out, "--", "./slots", ARGUMENT));
    return Cli.run(command);
  }

  /** The campaign's folder under a new name, for a test to change. */
  Path copy(String name) {
    Cli.run(new ProcessBuilder("cp", "-a", "out", name).directory(project.toFile())).expecting(0);
    return project.resolve(name);
  }

  Cli.Result run(int status, String... arguments) {
    return Cli.run(project, arguments).expecting(status);
  }

  String read(String file) throws IOException {
    return Files.readString(project.resolve(file));
  }
}
