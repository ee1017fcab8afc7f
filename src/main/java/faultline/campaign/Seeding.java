package faultline.campaign;

import faultline.exec.Execution;
import faultline.exec.Execution.Route;
import faultline.exec.Outcome;
import faultline.exec.Target;
import faultline.fuzz.Corpus;
import faultline.fuzz.Fuzzer;
import faultline.fuzz.Origin;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.CampaignFolder;
import faultline.store.CampaignFolder.Shelf;
import faultline.store.SavedInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fills the corpus before the search, and says so if the program cannot be fuzzed as it is run. */
final class Seeding {
  private final Fuzzer fuzzer;
  private final Target target;
  private final Corpus corpus;
  private final Progress progress;
  private boolean budgetSpent;
  private int crashed;
  private int overran;

  Seeding(Fuzzer fuzzer, Target target, Corpus corpus, Progress progress) {
    this.fuzzer = fuzzer;
    this.target = target;
    this.corpus = corpus;
    this.progress = progress;
  }

  void run(CampaignFolder folder, List<Path> seeds) throws IOException {
    List<SavedInput> queue = folder.saved(Shelf.QUEUE);
    if (!queue.isEmpty()) {
      progress.note("Resuming from %d saved inputs.".formatted(queue.size()));
    }
    for (SavedInput saved : queue) {
      run(Files.readAllBytes(saved.file()), new Origin.Saved(saved.file()));
    }
    for (Path seed : seeds) {
      run(Files.readAllBytes(seed), new Origin.Seed(String.valueOf(seed.getFileName())));
    }
    if (crashed + overran > 0) {
      progress.note(
          "Of the starting inputs, %d crashed and %d passed the time or memory limit (-t, -m). They are not fuzzed."
              .formatted(crashed, overran));
    }
    if (corpus.summary().entries() == 0) {
      for (Map.Entry<String, byte[]> seed : Seeds.MADE_UP) {
        run(seed.getValue(), new Origin.Seed(seed.getKey()));
      }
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

  private void run(byte[] bytes, Origin origin) throws IOException {
    Optional<Execution> run = fuzzer.seed(new TestCase(target.arguments(), bytes), origin);
    budgetSpent = run.isEmpty();
    if (run.isEmpty()) {
      return;
    }
    switch (run.get().outcome()) {
      case Outcome.Exited(int status) when run.get().route() == Route.UNTOUCHED ->
          throw neverRead(status);
      case Outcome.Exited _ -> {}
      case Outcome.Crashed _ -> crashed++;
      case Outcome.Stopped _ -> overran++;
    }
  }

  private UserError neverRead(int status) {
    String cure =
        target.arguments().namesInput()
            ? "If it reads standard input, leave out the @@"
            : "If it takes a file, put @@ where the file's name belongs";
    return new UserError(
        "the program exits with status %d without reading its input. %s; `faultline replay` shows what it prints."
            .formatted(status, cure));
  }
}
