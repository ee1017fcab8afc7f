package faultline.report;

import faultline.coverage.SourceCoverage;
import faultline.options.OptionAnalysis;
import faultline.source.Sources;
import faultline.store.Conclusion;
import faultline.store.Timeline;
import java.util.List;
import java.util.Optional;

/**
 * All that the page shows of a campaign.
 *
 * @param command the program and its arguments
 * @param notes what the reader should know first, such as why a part is left out
 */
public record Report(
    List<String> command,
    Conclusion conclusion,
    Timeline timeline,
    Optional<Reached> coverage,
    Optional<OptionAnalysis> options,
    List<String> notes) {

  /** The corpus's coverage, and the source of the build on which it was measured. */
  public record Reached(SourceCoverage counts, Sources sources, String sourceRoot) {}
}
