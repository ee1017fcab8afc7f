package faultline.campaign;

import faultline.commandline.OptionSpace;
import faultline.confine.Shell;
import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Outcome;
import faultline.exec.UnreadInput;
import faultline.fuzz.Corpus;
import faultline.fuzz.Fuzzer;
import faultline.fuzz.Origin;
import faultline.model.Arguments;
import faultline.model.Steps.Step;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.CampaignFolder;
import faultline.store.CampaignFolder.Shelf;
import faultline.store.SavedInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Gives the corpus its inputs from outside, and says so if the program cannot be fuzzed as it is
 * run.
 */
final class Seeding {
  private final Fuzzer fuzzer;
  private final Optional<OptionSpace> space;
  private final Corpus corpus;
  private final Imports imports;
  private final Progress progress;
  private Arguments start;
  private boolean budgetSpent;
  private int crashed;
  private int overran;

  Seeding(
      Fuzzer fuzzer,
      Arguments typed,
      Optional<OptionSpace> space,
      Corpus corpus,
      Imports imports,
      Progress progress) {
    this.imports = imports;
    this.fuzzer = fuzzer;
    this.space = space;
    start = space.map(OptionSpace::start).orElse(typed);
    this.corpus = corpus;
    this.progress = progress;
  }

  void run(CampaignFolder folder, List<Seeds.Seed> seeds) throws IOException {
    resume(folder);
    try (Step step = progress.beginBrief("Running the seeds", seeds.size())) {
      for (int i = 0; i < seeds.size() && !budgetSpent; i++) {
        seed(seeds.get(i).bytes(), seeds.get(i).name());
        step.advance();
      }
    }
    if (crashed + overran > 0) {
      progress.note(
          "Of the starting inputs, %d crashed and %d passed the time or memory limit (-t, -m). They are not fuzzed."
              .formatted(crashed, overran));
    }
    importIfDue();
    if (corpus.summary().entries() == 0) {
      for (Map.Entry<String, byte[]> seed : Seeds.MADE_UP) {
        seed(seed.getValue(), seed.getKey());
      }
    }
  }

  /** Runs what other fuzzers have saved since the last time. Only for the fuzzer's own thread. */
  void importIfDue() throws IOException {
    List<Origin.Imported> arrivals = imports.isDue() ? imports.arrivals() : List.of();
    if (arrivals.isEmpty()) {
      return;
    }
    try (Step step = progress.beginBrief("Running other fuzzers' inputs", arrivals.size())) {
      for (int i = 0; i < arrivals.size() && imports.handOver(arrivals.get(i), this::adopt); i++) {
        step.advance();
      }
    }
  }

  /** An input's own arguments count only if this search could have made them up itself. */
  private boolean adopt(byte[] bytes, Optional<Arguments> own, Origin origin) throws IOException {
    Arguments arguments =
        own.filter(line -> space.isPresent() && space.get().holds(line)).orElse(start);
    run(new TestCase(arguments, bytes), origin);
    return !budgetSpent;
  }

  /** Command line by command line, since each takes a snapshot. */
  private void resume(CampaignFolder folder) throws IOException {
    List<SavedInput> queue = folder.saved(Shelf.QUEUE);
    if (!queue.isEmpty()) {
      progress.note("Resuming from %d saved inputs.".formatted(queue.size()));
    }
    Map<Arguments, List<SavedInput>> byArguments = new LinkedHashMap<>();
    for (SavedInput saved : queue) {
      byArguments.computeIfAbsent(folder.argumentsOf(saved), _ -> new ArrayList<>()).add(saved);
    }
    byArguments.keySet().removeIf(line -> space.isPresent() && !space.get().holds(line));
    List<SavedInput> wanted = byArguments.values().stream().flatMap(List::stream).toList();
    if (wanted.size() < queue.size()) {
      progress.note(
          "%d of them have other options than are now selected, and are not fuzzed."
              .formatted(queue.size() - wanted.size()));
    }
    try (Step step = progress.beginBrief("Running the saved inputs", wanted.size())) {
      for (SavedInput saved : wanted) {
        OptionalInt unread = run(folder.load(saved), new Origin.Saved(saved.file()));
        if (unread.isPresent() && space.isEmpty()) {
          throw new UnreadInput(start, unread.getAsInt());
        }
        step.advance();
      }
    }
  }

  private void seed(byte[] bytes, String name) throws IOException {
    OptionalInt unread = run(new TestCase(start, bytes), new Origin.Seed(name));
    if (unread.isPresent()) {
      start = fuzzer.findStart(bytes).orElseThrow(() -> new UnreadInput(start, unread.getAsInt()));
      progress.note(
          "The program does not read its input as it is given. Starting from: "
              + Shell.join(start.words()));
      run(new TestCase(start, bytes), new Origin.Seed(name));
    }
  }

  /** If no input gave the search a start: a remark beside any findings, and else an error. */
  void explainEmptyCorpus(boolean foundSomething) {
    if (corpus.summary().entries() > 0 || budgetSpent) {
      return;
    }
    String message =
        "program ends normally on no input that was tried, so there is nothing to search from."
            + " Give a seed that it accepts, or raise -t or -m.";
    if (!foundSomething) {
      throw new UserError("the " + message);
    }
    progress.note("The " + message);
  }

  /** Returns the exit status if the program never read the input. */
  private OptionalInt run(TestCase input, Origin origin) throws IOException {
    Optional<Execution> run = fuzzer.seed(input, origin);
    budgetSpent = run.isEmpty();
    if (run.isPresent()) {
      switch (run.get().outcome()) {
        case Outcome.Exited(int status) when run.get().route() == Route.UNTOUCHED -> {
          return OptionalInt.of(status);
        }
        case Outcome.Exited _ -> {}
        case Outcome.Crashed _ -> crashed++;
        case Outcome.Stopped _ -> overran++;
      }
    }
    return OptionalInt.empty();
  }
}
