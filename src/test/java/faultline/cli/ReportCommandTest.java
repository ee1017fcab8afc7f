package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Cli;
import faultline.testing.Programs;
import faultline.testing.SarifFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * What becomes of one campaign: its page, its SARIF, and at last its replay on a mended program.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReportCommandTest {
  private static Slots slots;

  @BeforeAll
  static void fuzz(@TempDir Path folder) throws IOException {
    slots = Slots.fuzzedIn(folder.toRealPath());
  }

  private static void assertWhole(String page) {
    assertThat(page)
        .contains("Heap buffer overflow in look_up", "crashes when <code>slot &gt;= 4</code>")
        .contains("<b>input</b> byte 2", "<mark>", "faultline replay ", "patch -p1 ")
        .contains("Edges reached", "a way never taken", "<title>doubled</title>")
        .doesNotContain("id=\"planted", "<i id=", "Left out");
  }

  @Test
  void aSearchEndsWithAPageAndKeepsItsPatches() throws IOException {
    assertWhole(slots.read("out/report.html"));
    assertThat(Path.of(slots.finding().at("/causes/0/patch").asString()))
        .hasParent(slots.project().resolve("out/default/findings"))
        .isNotEmptyFile();
  }

  @Test
  void aFolderWithOnlyItsInputsGivesAWholeReport() throws IOException {
    Path old = slots.copy("old");
    Programs.shell(old, "rm -r report.html default/findings*; rmdir default/hangs");

    slots.run(0, "report", "old", "-o", "old.html");

    assertWhole(slots.read("old.html"));
    assertThat(old.resolve("default/findings.json")).exists();
  }

  @Test
  @Tag("slow")
  void storedFindingsAreWorkedOutAgainIfDamagedOrOutdated() throws IOException {
    Path copy = slots.copy("damaged");
    Path stored = copy.resolve("default/findings.json");
    String whole = Files.readString(stored);
    Files.writeString(stored, whole.substring(0, whole.length() / 2));
    assertThat(slots.run(0, "report", "--quick", "damaged").err()).contains("Confirming");
    assertThat(slots.read("damaged/report.html"))
        .contains("Heap buffer overflow", "Causes were not looked for")
        .doesNotContain("crashes when");

    Programs.write(copy, "default/crashes/id:000099,time:5", "Sa7a");
    slots.run(0, "report", "--quick", "damaged");
    assertThat(stored).content().contains("id:000099");
  }

  @Test
  void aMovedFolderNeedsNeitherProgramNorSource() throws IOException {
    Path moved = slots.copy("moved");
    Path manifest = moved.resolve("faultline.properties");
    Files.writeString(manifest, Files.readString(manifest).replace("/slots", "/gone"));

    slots.run(0, "report", "moved");
    assertThat(slots.read("moved/report.html"))
        .contains("gone is gone", "sink = table[slot];", "replay " + moved + "/default/findings/");

    Files.delete(moved.resolve("default/findings.json"));
    assertThat(slots.run(2, "report", "moved").err()).contains("name it after --");
  }

  @Test
  void aFailureToStoreLosesNoFinding() throws IOException {
    Path blocked = slots.copy("blocked");
    Programs.shell(blocked, "rm default/findings.json; mkdir -p default/findings.json/in-the-way");

    Cli.Result result = Slots.fuzz(slots.project(), "blocked", "--no-explain").expecting(1);

    assertThat(result.json().get("findings")).hasSize(1);
    assertThat(result.err()).contains("The findings are not stored");
  }

  @Test
  @Tag("slow")
  void aSearchWithoutExplainingLeavesAQuickPageAndItsTerms() {
    Path copy = slots.copy("terms");
    Slots.fuzz(slots.project(), "terms", "--no-explain", "-m", "900", "-t", "2000").expecting(1);

    assertThat(copy.resolve("report.html"))
        .content()
        .contains("Causes were not looked for", "Left out.");
    assertThat(slots.run(1, "regress", "terms").out()).contains("replay -t 2000 -m 900 " + copy);
  }

  @Test
  void wrongUseIsNamed() {
    assertThat(slots.run(2, "report", "seeds").err()).contains("is no faultline campaign");
    assertThat(slots.run(2, "report", "out", "-o", "seeds").err()).contains("cannot write seeds");
    Programs.write(slots.project(), "mine.html", "<!doctype html>\n<title>Mine</title>");
    assertThat(slots.run(2, "report", "out", "-o", "mine.html").err()).contains("not overwritten");
    Programs.write(slots.project(), "trials/experiment.json", "{}");
    assertThat(slots.run(2, "report", "trials").err())
        .contains("faultline compare trials --report");
    assertThat(slots.run(2, "regress", "out", "--", "./slots", "@@").err())
        .contains("the campaign ran with other arguments");
  }

  @Test
  void sarifLeadsFromTheInputToTheFault() throws IOException {
    String input = slots.finding().get("input").asString();
    slots.run(0, "report", "--quick", "out", "-o", "quick.html", "--sarif", "report.sarif");
    slots.run(
        0, "explain", "--method", "slice", "--sarif", "explain.sarif", input, "--", "./slots");
    slots.run(1, "triage", "--minimize", "0", "--sarif", "triage.sarif", input, "--", "./slots");

    for (String command : new String[] {"report", "explain", "triage"}) {
      JsonNode result = SarifFiles.resultsOf(slots.read(command + ".sarif")).get(0);
      JsonNode place = result.at("/locations/0/physicalLocation");
      assertThat(URI.create(place.at("/artifactLocation/uri").asString()).getPath())
          .isEqualTo(Slots.FILE);
      JsonNode steps = result.at("/codeFlows/0/threadFlows/0/locations");
      assertThat(
              steps.get(steps.size() - 1).at("/location/physicalLocation/region/startLine").asInt())
          .isEqualTo(place.at("/region/startLine").asInt())
          .isEqualTo(Slots.FAULTY_LINE);
      assertThat(result.get("codeFlows").valueStream())
          .map(flow -> flow.at("/threadFlows/0/locations/0/location/message/text").asString())
          .endsWith("In main")
          .anyMatch(first -> command.equals("triage") || first.startsWith("From input byte 2."));
    }
  }

  @Test
  @Order(Integer.MAX_VALUE) // It changes the program.
  void regressFailsUntilThePatchIsApplied() throws IOException {
    String id = slots.finding().get("id").asString();
    assertThat(slots.run(1, "regress", "out").out())
        .contains("FAILS  " + id, "0 fixed, 1 still failing.");

    String patch = slots.finding().at("/causes/0/patch").asString();
    Cli.run(new ProcessBuilder("patch", "-p1", "-d", "" + slots.project(), "-i", patch))
        .expecting(0);
    Slots.build(slots.project());

    assertThat(slots.run(0, "regress", "out").out()).contains("fixed  " + id);
    JsonNode loose =
        slots
            .run(0, "regress", "--json", "out/default/findings", "--", "./slots")
            .json()
            .get("results");
    assertThat(loose).singleElement().matches(it -> it.get("fixed").asBoolean());
    slots.run(0, "report", "--quick", "out");
    assertThat(slots.read("out/report.html"))
        .contains("The program has changed", "data-n=\"12\">  sink = table[slot];");
  }
}
