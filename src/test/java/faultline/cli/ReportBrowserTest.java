package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.testing.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real campaign's page in Chromium. It leaves pictures in {@code target/screenshots}. */
@Tag("slow")
class ReportBrowserTest {
  private static final String OPEN_ALL =
      "document.querySelectorAll('details').forEach(it => it.open = true)";

  private static Slots slots;
  private static Path page;
  private static Browser browser;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    slots = Slots.fuzzedIn(folder.toRealPath());
    page = folder.resolve("out/report.html");
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    browser.close();
  }

  @AfterEach
  void nothingFailedOrWasFetched() {
    assertThat(browser.complaints()).isEmpty();
    assertThat(browser.evaluate("performance.getEntriesByType('resource')")).isEmpty();
  }

  private static String text(String selector) {
    return browser
        .evaluate("document.querySelector('%s').textContent".formatted(selector))
        .asString();
  }

  @ParameterizedTest
  @CsvSource({"1280, light", "1280, dark", "360, light", "360, dark"})
  void fitsItsWindowAndFollowsTheScheme(int width, String scheme) throws IOException {
    browser.open(page, width, scheme);
    browser.evaluate(OPEN_ALL);

    assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(width);
    int red =
        browser
            .evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
            .asInt();
    assertThat(red < 128 ? "dark" : "light").isEqualTo(scheme);
    Path pictures = Files.createDirectories(Path.of("target/screenshots"));
    browser.screenshot(pictures.resolve("%s-%d.png".formatted(scheme, width)));
  }

  @Test
  void namesArgumentsAndSourceStayText() {
    browser.open(page, 1280, "light");

    assertThat(browser.evaluate("document.querySelectorAll('#planted, img').length").asInt())
        .isZero();
    assertThat(text(".where")).startsWith(Slots.FILE + ":" + Slots.FAULTY_LINE);
    assertThat(text("header code")).contains(Slots.ARGUMENT);
    assertThat(text(".finding")).contains("</script><img id=\"planted\"");
    assertThat(text(".more pre")).contains(Slots.FILE);
  }

  @Test
  void aMarkOnTheCurveOpensItsFindingAndTheButtonTakesItsCommand() {
    browser.open(page, 1280, "light");
    browser.click(".finding > summary");
    assertThat(browser.evaluate("document.querySelector('.finding').open").asBoolean()).isFalse();

    browser.click("a.found");
    browser.click(".body > .command button");

    assertThat(browser.evaluate("getSelection().toString()").asString())
        .isEqualTo(slots.finding().get("replay").asString());
  }

  @Test
  void theFilterHidesWhatDoesNotMatch() {
    browser.open(page, 1280, "light");
    String shown = "document.querySelector('.finding').checkVisibility()";

    browser.type("input", "heap-buffer look");
    assertThat(browser.evaluate(shown).asBoolean()).isTrue();
    browser.type("input", " leak");
    assertThat(browser.evaluate(shown).asBoolean()).isFalse();
  }
}
