package faultline.cli;

import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Kind.Category;
import faultline.model.Place;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Findings as the fields of a JSON document. */
final class FindingsJson {
  private FindingsJson() {}

  /** One list for each category, in a map to which the command adds its own fields. */
  static Map<String, Object> of(List<Finding> findings) {
    Map<String, Object> document = new LinkedHashMap<>();
    for (Category category : Category.values()) {
      String name =
          switch (category) {
            case CRASH -> "findings";
            case LEAK -> "leaks";
            case HANG -> "hangs";
            case MEMORY -> "memoryExhaustion";
          };
      document.put(
          name,
          findings.stream()
              .filter(finding -> finding.fault().kind().category() == category)
              .map(FindingsJson::of)
              .toList());
    }
    return document;
  }

  static List<String> paths(List<Path> files) {
    return files.stream().map(file -> file.toAbsolutePath().toString()).toList();
  }

  static Map<String, @Nullable Object> of(Finding finding) {
    Fault fault = finding.fault();
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("id", finding.id());
    fields.put("kind", fault.kind().label());
    fields.put("cwe", fault.cwe());
    fields.putAll(of(fault.place()));
    fields.put("detail", fault.detail());
    fields.put("input", finding.input().toAbsolutePath().toString());
    fields.put("args", finding.arguments().words());
    fields.put("inputs", paths(finding.inputs()));
    if (finding.foundAfterSeconds() != null) {
      fields.put("foundAfterSeconds", finding.foundAfterSeconds());
    }
    fields.put("replay", finding.replay());
    fields.put("stack", fault.stack().stream().map(FindingsJson::of).toList());
    Explanation explanation = finding.explanation();
    if (explanation != null) {
      fields.put("violation", explanation.violation());
      fields.putAll(ExplanationJson.reasons(explanation));
      fields.put("members", finding.members().stream().map(FindingsJson::of).toList());
    }
    return fields;
  }

  static Map<String, @Nullable Object> of(Place place) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("file", place.file());
    fields.put("line", place.line());
    fields.put("function", place.function());
    return fields;
  }
}
