package faultline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.Cause;
import faultline.model.UserError;
import faultline.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConclusionTest {
  private static final String PLACE = "{\"file\": \"/p/a.c\", \"line\": 3, \"function\": \"f\"}";
  private static final String FAULT =
      """
      {"group": "0123456789", "kind": "DIVIDE_BY_ZERO", "access": "UNKNOWN", "place": PLACE,
       "stack": [PLACE], "detail": "", "report": ""}\
      """;

  /** As users have it on disk. A change to the records that breaks this needs a new format. */
  private static final String FORMAT_1 =
      """
      {"format": 1, "folder": "/p/out/default", "program": "ab", "sourceRoot": "/p",
       "explained": true, "examined": ["crashes/id:000000"], "source": {"/p/a.c": {"3": "1 / n;"}},
       "findings": [{"fault": FAULT, "input": "findings/x", "arguments": {"words": ["@@"]},
         "inputs": ["crashes/id:000000"], "foundAfterSeconds": 1.5, "replay": "", "members": [],
         "explanation": {"fault": FAULT, "violation": "", "options": [], "missing": [],
           "causes": [{"place": PLACE, "source": null, "condition": "n == 0", "evidence": [],
             "guard": {"stopped": 2, "variants": 2, "changed": 0, "valid": 1, "patch": "findings/x-1.patch"},
             "path": {"input": [{"first": 4, "last": 7}], "places": [PLACE]}}]}}]}\
      """
          .replace("FAULT", FAULT)
          .replace("PLACE", PLACE);

  @TempDir Path out;

  private Optional<Conclusion> read(String json) throws IOException {
    Programs.write(out, "faultline.properties", "format=1\nargv.0=/p/a\n");
    Programs.write(out, "default/findings.json", json);
    try (CampaignFolder folder = CampaignFolder.visit(out)) {
      return Conclusion.in(folder);
    }
  }

  @Test
  void readsFormat1WithPathsFromWhereItIsNow() throws IOException {
    Cause cause = read(FORMAT_1).orElseThrow().findings().getFirst().causes().getFirst();

    assertThat(cause.path().input()).containsExactly(new Cause.Bytes(4, 7));
    assertThat(cause.guard().patch())
        .isEqualTo(out.toRealPath().resolve("default/findings/x-1.patch"));
  }

  @Test
  void oneThatIsIncompleteOrPointsOutsideCountsAsMissing() throws IOException {
    assertThat(read("")).isEmpty();
    assertThat(read(FORMAT_1.replace("\"missing\": [],", ""))).isEmpty();
    assertThat(read(FORMAT_1.replace("\"findings/x\"", "\"../faultline.properties\""))).isEmpty();
  }

  @Test
  void aNewerFormatIsRefused() {
    assertThatThrownBy(() -> read("{\"format\": 2}"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("Use a newer faultline");
  }
}
