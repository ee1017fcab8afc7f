package faultline.experiment;

import faultline.store.AtomicFiles;
import faultline.store.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files of one trial. */
record TrialFolder(Path root) {
  /** The fuzzer's own. */
  Path out() {
    return root.resolve("out");
  }

  /** Copies of the inputs of a fuzzer that does not say when it found them, named by that time. */
  Path kept() {
    return root.resolve("kept");
  }

  Path log() {
    return root.resolve("log");
  }

  Path record() {
    return root.resolve("trial.json");
  }

  Path measurement() {
    return root.resolve("measured.json");
  }

  /** A line for each earlier start, with what became of it. */
  Path restarts() {
    return root.resolve("restarts");
  }

  Path lock() {
    return root.resolve(".lock");
  }

  /** A trial is never resumed, since fuzzers differ in what they lose by that. */
  void startAfresh(String reason) throws IOException {
    if (Files.exists(log())) {
      AtomicFiles.appendLine(restarts(), reason.lines().findFirst().orElse(""));
    }
    for (Path old : List.of(measurement(), record(), log(), out(), kept())) {
      Trees.delete(old);
    }
  }
}
