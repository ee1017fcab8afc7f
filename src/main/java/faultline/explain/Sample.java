package faultline.explain;

import faultline.exec.Observation;
import faultline.exec.Plan;
import java.util.ArrayList;
import java.util.List;

/** The runs that statistics rest on, all watched by one plan. The crash itself is the first. */
record Sample(Plan plan, List<Observation> crashing, List<Observation> passing) {
  Sample(Plan plan, Observation crash) {
    this(plan, new ArrayList<>(List.of(crash)), new ArrayList<>());
  }
}
