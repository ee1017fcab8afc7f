package faultline.triage;

import static java.util.Comparator.comparingLong;

import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Kind;
import faultline.model.Steps;
import faultline.model.TestCase;
import faultline.store.AtomicFiles;
import faultline.store.Cache;
import faultline.store.Invocation;
import faultline.store.Parallel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Turns a pile of input files into findings, on every core. It never changes those files.
 *
 * @param arguments as the user gave them; an input of a campaign may have its own
 * @param minimised the folder for minimised copies
 * @param minimisingTime for each finding
 * @param replayCommand the command that replays a given file
 */
public record Batch(
    Triage triage,
    Arguments arguments,
    Path minimised,
    Duration minimisingTime,
    BiFunction<Path, Arguments, String> replayCommand) {

  /** Findings in the order of their first input, and the inputs on which nothing went wrong. */
  public record Result(List<Finding> findings, List<Path> notReproduced) {}

  private record Confirmed(Path file, long size, Fault fault) {}

  public Result run(List<Path> files, Steps steps) throws IOException {
    List<Optional<Confirmed>> verdicts;
    String title = "Running " + files.size() + (files.size() == 1 ? " input" : " inputs");
    try (Steps.Step step = steps.begin(title, files.size())) {
      verdicts = Parallel.map(files, step, this::confirm);
    }
    Map<String, List<Confirmed>> groups = new LinkedHashMap<>();
    List<Path> notReproduced = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      verdicts
          .get(i)
          .ifPresentOrElse(
              one -> groups.computeIfAbsent(one.fault().group(), _ -> new ArrayList<>()).add(one),
              () -> notReproduced.add(file));
    }
    try (Steps.Step step = steps.beginBrief("Minimising", groups.size())) {
      return new Result(Parallel.map(groups.values(), step, this::finding), notReproduced);
    }
  }

  private Optional<Confirmed> confirm(Path file) throws IOException {
    TestCase input = read(file);
    return triage.confirm(input).map(fault -> new Confirmed(file, input.bytes().length, fault));
  }

  private Finding finding(List<Confirmed> group) throws IOException {
    Confirmed smallest = Collections.min(group, comparingLong(Confirmed::size));
    Fault fault = smallest.fault();
    Path file = smallest.file();
    TestCase original = read(file);
    // Confirming a smaller hang alone would take several times the limit.
    TestCase smaller =
        fault.kind() == Kind.HANG
            ? original
            : triage.minimiseQuickly(original, fault, minimisingTime);
    if (!smaller.equals(original)) {
      fault = triage.reconfirm(smaller, fault);
      // Named by content, so that it replaces nothing that an earlier run has pointed to.
      String content = Cache.key(ByteBuffer.wrap(smaller.bytes())).substring(0, 8);
      file =
          Files.createDirectories(minimised)
              .resolve(fault.kind().label() + "-" + fault.group() + "-" + content);
      AtomicFiles.write(file, smaller.bytes());
    }
    List<Path> files = group.stream().map(Confirmed::file).toList();
    // Only in its campaign's folder is it known which words must not show a file.
    Path replayed = Invocation.of(smallest.file(), arguments).isMadeUp() ? smallest.file() : file;
    return new Finding(
        fault,
        file,
        smaller.arguments(),
        files,
        null,
        replayCommand.apply(replayed, smaller.arguments()));
  }

  private TestCase read(Path file) throws IOException {
    return new TestCase(Invocation.of(file, arguments).arguments(), Files.readAllBytes(file));
  }
}
