package faultline.explain;

import faultline.model.Place;
import faultline.program.Procedure;
import faultline.trace.Lineage;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives lines the parts that they play in a fault. A part's strength says how often a fix goes to a
 * line that plays it, with 1 for the faulting access itself.
 */
final class Roles {
  private final Crash crash;
  private final Helpers helpers;
  private final List<Clue> clues = new ArrayList<>();

  Roles(Crash crash) {
    this.crash = crash;
    helpers = crash.helpers();
  }

  List<Clue> clues() {
    return clues;
  }

  /** A part that counts as far as experiments bear it out. */
  void likely(Step step, double strength, String evidence) {
    clues.add(new Clue(Method.SLICE, step, strength, evidence));
  }

  void certain(Step step, double strength, String evidence) {
    certain(step, Helpers.ownPlace(step), strength, evidence);
  }

  void certain(Step step, Place place, double strength, String evidence) {
    clues.add(new Clue(Method.SLICE, step, place, strength, evidence, null, true));
  }

  /** Something done with {@code values}, and the calls that handed them down. Returns the last. */
  Step done(Step step, List<Step> values, double strength, String what) {
    List<Step> chain = helpers.handedDown(step, values);
    along(chain, strength, what);
    return chain.getLast();
  }

  /**
   * Most goes to the end of the chain: the first function that had a say in the values.
   *
   * @param what with {@code %s} for "here" or "through this call"
   */
  void along(List<Step> chain, double strength, String what) {
    for (int i = 0; i < chain.size(); i++) {
      Procedure procedure = chain.get(i).instruction().procedure();
      double share =
          i == chain.size() - 1
              ? helpers.isTiny(procedure) ? 0.7 : 1
              : helpers.isGeneral(procedure) ? 0.45 : i == 0 ? 0.8 : 0.6;
      certain(
          chain.get(i),
          strength * share,
          what.replace("%s", i == 0 ? "here" : "through this call"));
    }
    Procedure last = chain.getLast().instruction().procedure();
    Step caller = chain.getLast().caller();
    if (caller != null) {
      double share = helpers.isTiny(last) ? 0.8 : helpers.isGeneral(last) ? 0.55 : 0.35;
      likely(
          helpers.outsideGeneral(caller),
          strength * share,
          what.replace("%s", "through this call"));
    }
  }

  /** Where an object got its size. */
  void allocation(MemoryObject object, double strength) {
    if (object.onHeap()) {
      List<Step> sizes = Extents.sizes(object);
      done(
          object.origin(), sizes, strength, "the " + object.size() + "-byte block is allocated %s");
      origins(sizes, 0.8 * strength, "the block's size");
    } else {
      certain(
          object.origin(),
          object.place(),
          strength,
          "%s gets its %d bytes here".formatted(object.name(), object.size()));
    }
  }

  void origins(List<Step> values, double strength, String name) {
    new Origins(crash, values).tell(this, strength, name);
  }

  /** The assignments that a pointer has come through. */
  void flow(Lineage pointer, double strength, String name) {
    Set<Place> lines = new HashSet<>();
    for (Step step : pointer.steps()) {
      if (Origins.isAssignment(step)) {
        Step at = helpers.outsideGeneral(step);
        if (lines.add(at.instruction().place())) {
          likely(at, strength / (1 + 0.25 * (lines.size() - 1)), name + " is assigned here");
        }
      }
    }
  }
}
