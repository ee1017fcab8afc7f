package faultline.cli;

import faultline.model.Cause;
import faultline.model.Explanation;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An explanation as {@code --json} prints it. */
final class ExplanationJson {
  private ExplanationJson() {}

  static Map<String, Object> of(Explanation explanation) {
    Map<String, @Nullable Object> crash = new LinkedHashMap<>();
    crash.put("kind", explanation.fault().kind().label());
    crash.putAll(FindingsJson.of(explanation.fault().place()));
    crash.put("detail", explanation.fault().detail());
    crash.put("violation", explanation.violation());
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("crash", crash);
    document.putAll(reasons(explanation));
    return document;
  }

  static Map<String, Object> reasons(Explanation explanation) {
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("options", explanation.options());
    document.put("causes", explanation.causes().stream().map(ExplanationJson::of).toList());
    document.put("missing", explanation.missing());
    return document;
  }

  static Map<String, @Nullable Object> of(Cause cause) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>(FindingsJson.of(cause.place()));
    fields.put("source", cause.source());
    fields.put("condition", cause.condition());
    fields.put("evidence", String.join("; ", ExplanationText.evidence(cause)));
    Cause.Guard guard = cause.guard();
    fields.put("guard", guard == null ? null : of(guard));
    fields.put("patch", guard == null || guard.patch() == null ? null : guard.patch().toString());
    fields.put("inputBytes", cause.path().input());
    fields.put("path", cause.path().places().stream().map(FindingsJson::of).toList());
    return fields;
  }

  private static Map<String, Integer> of(Cause.Guard guard) {
    return new TreeMap<>(
        Map.of(
            "crashingStopped",
            guard.stopped(),
            "crashingTried",
            guard.variants(),
            "validChanged",
            guard.changed(),
            "validTried",
            guard.valid()));
  }
}
