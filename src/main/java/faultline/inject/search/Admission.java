package faultline.inject.search;

import faultline.inject.change.Candidate;
import faultline.inject.change.Technique;
import faultline.inject.host.Judge;
import faultline.model.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Decides whether an input on which a candidate crashes makes it a bug. Thread-safe. */
final class Admission {
  private final Collection<Lead> leads;
  private final Catch found;
  private final Company company = new Company();
  private final List<Lead> waiting = new ArrayList<>();

  Admission(Collection<Lead> leads, Catch found) {
    this.leads = leads;
    this.found = found;
  }

  void examine(Lead lead, byte[] input, Rig rig) throws IOException {
    Optional<Fault> fault = rig.examine(input, lead.canary).filter(Fault::isCrash);
    if (fault.filter(Judge::isReal).isEmpty()) {
      fault.ifPresent(it -> lead.noteFault(it.kind().label()));
    } else if (!failedBeforeItsFix(lead.candidate(), input, rig)) {
      lead.noteFault("a fault that needs the rest of its fix");
    } else if (lead.shouldWait()) {
      putOff(lead, input);
    } else {
      Optional<Company.Obstacle> obstacle =
          company.admit(lead.canary, lead.candidate(), input, rig);
      if (obstacle.isPresent()) {
        lead.meet(obstacle.get());
      } else if (found.add(lead.candidate(), input, lead.isOnSeedPath())) {
        lead.end(Hunt.FOUND);
      } else {
        company.dismiss(lead.canary);
        lead.end(Hunt.LINE_TAKEN);
      }
    }
  }

  /**
   * Undoing a fix in one function may clash with what it did in another. No release had that fault,
   * so the input must also crash with all of the fix undone.
   */
  private boolean failedBeforeItsFix(Candidate part, byte[] input, Rig rig) throws IOException {
    for (Lead other : part.technique() == Technique.HISTORY ? leads : List.<Lead>of()) {
      if (!other.candidate().id().equals(part.id())
          && other.candidate().includes(part)
          && rig.examine(input, other.canary).filter(Fault::isCrash).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private synchronized void putOff(Lead lead, byte[] witness) {
    lead.setAside(witness);
    waiting.add(lead);
  }

  /** Those that were put off, with the least likely to hide another first. */
  synchronized List<Lead> waiting() {
    return waiting.stream().sorted(Comparator.comparingInt(Lead::breadth)).toList();
  }
}
