package faultline.inject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import faultline.benchmark.Benchmark;
import faultline.benchmark.BenchmarkWriter;
import faultline.benchmark.Bug;
import faultline.benchmark.Description;
import faultline.benchmark.Form;
import faultline.benchmark.LineMap;
import faultline.benchmark.Position;
import faultline.inject.change.Candidate;
import faultline.inject.change.Edit;
import faultline.inject.change.FaultySource;
import faultline.inject.change.Weaving;
import faultline.inject.change.Weaving.Strand;
import faultline.inject.history.History;
import faultline.inject.host.Host;
import faultline.inject.host.Judge;
import faultline.inject.host.Seed;
import faultline.model.Arguments;
import faultline.store.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the proven bugs together, and writes the benchmark. */
record Assembly(Host host, Judge judge, Ledger ledger, List<Seed> seeds) {
  /** The bugs that can all be in one program, on which the seeds run as before. */
  List<Proof> compatible() throws IOException {
    List<Proof> ordered =
        ledger.proven().stream()
            .map(proof -> Map.entry(proof, proof.candidate()))
            .sorted(
                Map.Entry.comparingByValue(
                    comparing(Candidate::technique)
                        .thenComparing(it -> it.site().file())
                        .thenComparingInt(it -> it.site().line())))
            .map(Map.Entry::getKey)
            .toList();
    return adding(List.of(), ordered);
  }

  /**
   * As many of {@code more} as go with {@code kept}. Mostly that is all, at the cost of one build.
   */
  private List<Proof> adding(List<Proof> kept, List<Proof> more) throws IOException {
    List<Proof> all = Stream.concat(kept.stream(), more.stream()).toList();
    if (more.isEmpty() || isSound(all)) {
      return all;
    }
    int half = more.size() / 2;
    return half == 0
        ? kept
        : adding(adding(kept, more.subList(0, half)), more.subList(half, more.size()));
  }

  private boolean isSound(List<Proof> bugs) throws IOException {
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Optional<Path> faulty = judge.workshop().build(sourceWith(bugs).files(), scratch.path());
      return faulty.isPresent() && judge.runsSeedsAsBefore(faulty.get(), seeds.size());
    }
  }

  private FaultySource sourceWith(List<Proof> bugs) {
    return new FaultySource(host::text, bugs.stream().map(Proof::candidate).toList());
  }

  Benchmark write(
      List<Proof> proofs, Request request, Arguments arguments, Map<String, Object> parameters)
      throws IOException {
    FaultySource faulty = sourceWith(proofs);
    List<Bug> bugs = new ArrayList<>();
    try (BenchmarkWriter writer = new BenchmarkWriter(request.output())) {
      for (Proof proof : proofs) {
        FaultySource alone = sourceWith(List.of(proof));
        bugs.add(bug(proof, bugs.size() + 1, alone, faulty));
        writer.proof(proof.candidate().id(), alone.patch(), proof.bug().witness());
      }
      writeTrees(writer, faulty, Strand.of(proofs.stream().map(Proof::candidate).toList()));
      Set<String> names = new HashSet<>();
      for (Seed seed : seeds) {
        String name = String.valueOf(seed.file().getFileName());
        writer.seed(names.add(name) ? name : seeds.indexOf(seed) + "-" + name, seed.bytes());
      }
      return writer.finish(
          new Description(
              request.name(),
              "inject",
              arguments.words(),
              judge.workshop().build(),
              bugs,
              ledger.unproven(proofs),
              parameters));
    }
  }

  private void writeTrees(BenchmarkWriter writer, FaultySource faulty, List<Strand> strands)
      throws IOException {
    for (Map.Entry<String, byte[]> file : judge.workshop().tree().entrySet()) {
      writer.source(file.getKey(), file.getValue());
    }
    for (Map.Entry<String, String> file : faulty.files().entrySet()) {
      writer.source(Form.FAULTY, file.getKey(), file.getValue().getBytes(ISO_8859_1));
    }
    for (Map.Entry<String, List<Strand>> file :
        strands.stream().collect(groupingBy(it -> it.wrap().file())).entrySet()) {
      String woven = new Weaving(host.text(file.getKey()).content(), file.getValue()).text();
      writer.source(Form.MEASURING, file.getKey(), woven.getBytes(ISO_8859_1));
    }
  }

  private Bug bug(Proof proof, int canary, FaultySource alone, FaultySource faulty) {
    Candidate candidate = proof.candidate();
    List<Edit> edits = candidate.change().edits();
    return new Bug(
        candidate.id(),
        canary,
        candidate.technique().label(),
        History.isFaithful(candidate),
        proof.cwe(),
        candidate.summary(),
        candidate.site().at(faulty.lineOf(edits.getFirst())),
        edits.stream()
            .skip(1)
            .map(edit -> new Position(edit.file(), faulty.lineOf(edit), null))
            .toList(),
        crashOf(proof, alone, faulty),
        proof.kind(),
        proof.bug().onSeedPath(),
        Map.of("pattern", candidate.pattern()));
  }

  private @Nullable Position crashOf(Proof proof, FaultySource alone, FaultySource faulty) {
    Position crash = proof.crash();
    if (crash == null || !faulty.files().containsKey(crash.file())) {
      return crash;
    }
    return crash.at(
        LineMap.between(alone.textOf(crash.file()), faulty.textOf(crash.file()))
            .follow(crash.line()));
  }
}
