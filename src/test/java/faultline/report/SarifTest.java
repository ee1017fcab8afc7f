package faultline.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Kind;
import faultline.model.Place;
import faultline.testing.SarifFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SarifTest {
  @TempDir Path top;

  private String logOf(Kind kind, Place place, String detail) {
    Fault fault = new Fault("0123456789", kind, Fault.Access.UNKNOWN, place, List.of(), detail, "");
    Path input = top.resolve("sub/id:000000");
    Finding finding = new Finding(fault, input, Arguments.of(), List.of(input), null, "replay");
    return Sarif.of(List.of(finding), top.resolve("sub"), top.resolve("sub/program"));
  }

  @Test
  void filesAreNamedFromTheTopOfTheRepository() throws IOException {
    Files.createDirectory(top.resolve(".git"));
    Place place = new Place(top + "/sub/../lib/a b.c", 3, "f");

    JsonNode result = SarifFiles.resultsOf(logOf(Kind.ABORT, place, "t[i](2) == {0}")).get(0);

    assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri").asString())
        .isEqualTo("lib/a%20b.c");
    assertThat(result.at("/message/text").asString()).isEqualTo("Abort in f: t[i] (2) == {{0}}.");
  }

  @Test
  void aFindingWithNoPlaceLiesInTheProgram() throws IOException {
    JsonNode result = SarifFiles.resultsOf(logOf(Kind.HANG, Place.UNKNOWN, "")).get(0);

    assertThat(result.get("level").asString()).isEqualTo("warning");
    assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri").asString())
        .isEqualTo("program");
  }

  @Test
  void theSchemaTakesAnEmptyLogAndRefusesAWrongOne() throws IOException {
    String empty = Sarif.of(List.of(), top, top.resolve("program"));

    assertThat(SarifFiles.resultsOf(empty)).isEmpty();
    assertThatThrownBy(() -> SarifFiles.resultsOf(empty.replace("\"results\"", "\"result\"")))
        .isInstanceOf(AssertionError.class);
  }
}
