package faultline.cli;

import faultline.coverage.SourceCoverage;
import faultline.coverage.SourceCoverage.Blocker;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Coverage as docs/coverage.md describes its JSON. */
final class CoverageJson {
  private CoverageJson() {}

  static Map<String, Object> of(SourceCoverage coverage, List<Path> inputs) {
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("inputs", coverage.inputs());
    document.put("crashed", coverage.crashed());
    document.put("stopped", coverage.stopped());
    document.put("lines", coverage.lineShare());
    document.put("branches", coverage.branchShare());
    document.put("functions", coverage.functionShare());
    document.put("blockers", coverage.blockers().stream().map(it -> blocker(it, inputs)).toList());
    document.put("files", coverage.files());
    return document;
  }

  private static Map<String, @Nullable Object> blocker(Blocker blocker, List<Path> inputs) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("file", blocker.place().file());
    fields.put("line", blocker.place().line());
    fields.put("function", blocker.place().function());
    fields.put("needs", blocker.needs());
    fields.put("seen", blocker.seen());
    fields.put("lines", blocker.lines());
    fields.put("visits", blocker.visits());
    Integer input = blocker.input();
    fields.put("input", input == null ? null : inputs.get(input).toString());
    return fields;
  }
}
