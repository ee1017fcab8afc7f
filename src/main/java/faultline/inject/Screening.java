package faultline.inject;

import faultline.exec.Target;
import faultline.inject.change.Weaving.Strand;
import faultline.inject.change.Witnessed;
import faultline.inject.host.Host;
import faultline.inject.host.Seed;
import faultline.inject.host.SwitchedBuild;
import faultline.inject.search.Company;
import faultline.inject.search.Rig;
import faultline.model.Steps;
import faultline.store.TemporaryFolder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Switches on all the bugs that have a witness, and rejects those that cannot share a program. The
 * search has not seen them together: it fits some to a run, and earlier runs have proven others.
 */
record Screening(Target original, Host host, List<Seed> seeds, Ledger ledger, Steps steps) {
  void run(BooleanSupplier interrupted) throws IOException {
    List<Witnessed> proven = ledger.proven().stream().map(Proof::bug).toList();
    List<Witnessed> bugs = Stream.concat(proven.stream(), ledger.witnessed().stream()).toList();
    if (bugs.size() < 2 || bugs.size() == proven.size()) {
      return;
    }
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      List<Strand> strands = Strand.of(bugs.stream().map(Witnessed::candidate).toList());
      SwitchedBuild build =
          new SwitchedBuild(host, original.variants(), strands, scratch.path(), steps);
      if (interrupted.getAsBoolean()) {
        return; // Ctrl-C has ended the compilers too, which says nothing of the bugs.
      }
      try (Rig rig = new Rig(build.inPlaceOf(original), bugs.size(), seeds)) {
        Company company = new Company();
        for (int canary = 1; canary <= bugs.size() && !interrupted.getAsBoolean(); canary++) {
          Witnessed bug = bugs.get(canary - 1);
          if (canary <= proven.size()) {
            company.include(canary, bug.witness(), rig);
          } else if (!build.has(canary)) {
            ledger.reject(bug, SwitchedBuild.REFUSED);
          } else {
            Optional<Company.Obstacle> obstacle =
                company.admit(canary, bug.candidate(), bug.witness(), rig);
            if (obstacle.isPresent() && !interrupted.getAsBoolean()) {
              ledger.reject(bug, obstacle.get().reason());
            }
          }
        }
      }
    }
  }
}
