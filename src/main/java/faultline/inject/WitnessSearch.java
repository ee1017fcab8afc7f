package faultline.inject;

import faultline.benchmark.Bug;
import faultline.exec.Target;
import faultline.inject.change.Candidate;
import faultline.inject.change.Technique;
import faultline.inject.change.Weaving.Strand;
import faultline.inject.host.Host;
import faultline.inject.host.Seed;
import faultline.inject.host.SwitchedBuild;
import faultline.inject.search.Allowance;
import faultline.inject.search.Hunt;
import faultline.inject.search.MutationScore;
import faultline.inject.search.Rig;
import faultline.inject.traced.Dataflow;
import faultline.inject.traced.Evidence;
import faultline.inject.traced.Probe;
import faultline.inject.traced.Races;
import faultline.inject.traced.StateMachines;
import faultline.inject.traced.Templates;
import faultline.model.Steps;
import faultline.store.Parallel;
import faultline.store.TemporaryFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** The second half of the search, in the one build that has every candidate and every probe. */
record WitnessSearch(
    Target original,
    Host host,
    Request request,
    List<Seed> seeds,
    Ledger ledger,
    Steps steps,
    BooleanSupplier interrupted) {

  /**
   * Hands what it finds to the ledger.
   *
   * @param reached the files that some input gets to
   * @param given the user's further inputs, which are among {@code corpus}
   */
  Optional<MutationScore> run(
      Sites sites, Set<String> reached, List<byte[]> given, List<byte[]> corpus)
      throws IOException {
    Map<Integer, Candidate> candidates = new TreeMap<>();
    for (Candidate candidate : sites.candidates()) {
      if (candidate.change().edits().stream().noneMatch(edit -> reached.contains(edit.file()))) {
        ledger.note(List.of(candidate.unproven(Hunt.NEVER_REACHED)));
      } else if (candidates.size() == Bug.MAX_CANARY) {
        ledger.note(List.of(candidate.unproven("one build has no room for it")));
      } else {
        candidates.put(candidates.size() + 1, candidate);
      }
    }
    int canaries = candidates.size();
    List<Strand> strands = Strand.of(List.copyOf(candidates.values()));
    for (int probe = 0; probe < sites.probes().size(); probe++) {
      strands.add(new Strand(sites.probes().get(probe).wrap(probe), -1 - probe));
    }
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      SwitchedBuild build =
          new SwitchedBuild(host, original.variants(), strands, scratch.path(), steps);
      if (interrupted.getAsBoolean()) {
        // Ctrl-C has ended the compilers too, which says nothing of the candidates.
        return Optional.empty();
      }
      List<Integer> refused =
          candidates.keySet().stream().filter(canary -> !build.has(canary)).toList();
      ledger.note(
          refused.stream()
              .map(candidates::remove)
              .map(it -> it.unproven(SwitchedBuild.REFUSED))
              .toList());
      Target switched = build.inPlaceOf(original);
      List<Rig> rigs = new ArrayList<>();
      try {
        while (rigs.size() < (canaries == 0 ? 1 : request.workers())) {
          rigs.add(new Rig(switched, canaries, seeds));
        }
        Hunt hunt = new Hunt(candidates, ledger, original.variants().dictionary());
        Allowance allowance = search(hunt, canaries > 0, sites.probes(), rigs, corpus);
        return score(sites, hunt, given, rigs.getFirst(), allowance);
      } finally {
        for (Rig rig : rigs) {
          rig.close();
        }
      }
    }
  }

  private Allowance search(
      Hunt hunt, boolean hunts, List<Probe> probes, List<Rig> rigs, List<byte[]> corpus)
      throws IOException {
    SplittableRandom random = new SplittableRandom(request.randomSeed());
    List<Technique> traced =
        request.techniques().stream().filter(Technique::isTraced).sorted().toList();
    if (hunts) {
      // On top of the search's time, all of which it could take where candidates are many.
      try (Steps.Step _ = steps.begin("Filtering the candidates", 1)) {
        hunt.survey(rigs.getFirst(), seeds, corpus, interrupted, random);
      }
    }
    try (Steps.Step _ = steps.begin("Searching for witnesses", 1)) {
      Allowance allowance =
          new Allowance(
              request.time().minus(Exploration.timeFor(request)),
              request.runs() - request.runs() / 2,
              interrupted);
      if (hunts) {
        Allowance share = allowance.part(traced.isEmpty() ? 1 : 2);
        List<SplittableRandom> randoms = rigs.stream().map(_ -> random.split()).toList();
        Parallel.map(
            rigs.size(),
            rigs,
            rig -> {
              hunt.pursue(rig, share, randoms.get(rigs.indexOf(rig)));
              return rig;
            });
        hunt.admitWaiting(rigs.getFirst(), interrupted, random);
        ledger.note(hunt.unproven());
      }
      if (!traced.isEmpty()) {
        Evidence evidence = new Evidence(probes, rigs.getFirst(), ledger, random);
        evidence.gather(seeds, corpus, allowance.part(3));
        for (int i = 0; i < traced.size(); i++) {
          derive(traced.get(i), evidence, allowance.part(traced.size() - i));
        }
      }
      return allowance;
    }
  }

  private void derive(Technique technique, Evidence evidence, Allowance allowance)
      throws IOException {
    switch (technique) {
      case DATAFLOW -> Dataflow.derive(evidence, allowance);
      case STATE -> StateMachines.derive(evidence, allowance);
      case TEMPLATE -> Templates.derive(evidence, request.templates(), allowance);
      case RACE -> Races.derive(evidence, allowance);
      default -> throw new IllegalArgumentException(technique.label());
    }
  }

  private Optional<MutationScore> score(
      Sites sites, Hunt hunt, List<byte[]> given, Rig rig, Allowance allowance) throws IOException {
    if (!request.wants(Technique.MUTATION) || allowance.isInterrupted()) {
      return Optional.empty();
    }
    int mutants =
        (int)
            sites.candidates().stream().filter(it -> it.technique() == Technique.MUTATION).count();
    List<byte[]> inputs = given.isEmpty() ? seeds.stream().map(Seed::bytes).toList() : given;
    try (Steps.Step _ = steps.begin("Scoring the inputs against the mutants", 1)) {
      return Optional.of(hunt.score(mutants, inputs, rig, allowance))
          .filter(_ -> !allowance.isInterrupted());
    }
  }
}
