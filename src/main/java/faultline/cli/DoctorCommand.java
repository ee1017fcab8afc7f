package faultline.cli;

import faultline.doctor.Checkup;
import faultline.doctor.Diagnosis;
import faultline.doctor.MachineChecks;
import faultline.doctor.ProgramChecks;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.triage.InputFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@SuppressWarnings("NullAway.Init") // picocli sets the fields.
@Command(
    name = "doctor",
    customSynopsis = "faultline doctor [OPTIONS] [[-i SEEDS] -- PROGRAM ARGS...]",
    description = "Checks that this machine, and a program if one is named, are fit for fuzzing.",
    footer = {"  faultline doctor", "  faultline doctor -i seeds -- ./program @@"})
final class DoctorCommand implements Callable<Integer> {
  private static final String ROW = "%-8s %-11s %s%n";

  /** As the JSON has it. */
  record Row(String topic, String level, String text) {}

  @Spec private CommandSpec spec;
  @Mixin private final TargetOptions target = new TargetOptions();
  @Mixin private final Json json = new Json();

  @Option(names = "-i", paramLabel = "SEEDS", description = "Inputs to try the program on.")
  private List<Path> seeds = new ArrayList<>();

  private final List<Row> rows = new ArrayList<>();
  private boolean healthy = true;

  @Override
  public Integer call() throws IOException {
    boolean withProgram = target.isGiven() || !seeds.isEmpty();
    if (withProgram && !target.operands().isEmpty()) {
      throw new UserError("name seeds with -i, and the program after --.");
    }
    Checkup checkup = new Checkup(this::show);
    if (new MachineChecks(target.sandbox(), Cache.ofUser()).run(checkup) && withProgram) {
      new ProgramChecks(target.built(), InputFiles.corpus(seeds)).run(checkup);
    }
    if (json.wanted()) {
      Json.print(spec.commandLine().getOut(), Map.of("healthy", healthy, "checks", rows));
    }
    return healthy ? Main.DONE : Main.WRONG_USE;
  }

  private void show(String topic, Diagnosis diagnosis) {
    healthy &= diagnosis.level() != Diagnosis.Level.PROBLEM;
    String level = diagnosis.level().name().toLowerCase(Locale.ROOT);
    rows.add(new Row(topic, level, diagnosis.text()));
    if (!json.wanted()) {
      PrintWriter out = spec.commandLine().getOut();
      String text = FindingsText.printable(diagnosis.text());
      out.printf(
          ROW,
          level,
          topic,
          text.replace("\n", "\n" + ROW.formatted("", "", "").replace("\n", "")));
      out.flush();
    }
  }
}
