package faultline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Headless Chromium, through the few WebDriver commands that the tests need. Selenium would be
 * downloaded by every user's first launch.
 */
public final class Browser implements AutoCloseable {
  private final Process driver =
      new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final String session;

  public Browser() throws IOException {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--hide-scrollbars",
                "--disable-gpu",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND"));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox"); // It does not start otherwise.
    }
    try {
      String sessions = "http://127.0.0.1:%s/session".formatted(port(driver.inputReader()));
      Map<String, ?> wanted =
          Map.of(
              "goog:chromeOptions",
              Map.of("args", flags),
              "goog:loggingPrefs",
              Map.of("browser", "ALL"));
      session =
          sessions
              + "/"
              + post(sessions, Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                  .get("sessionId")
                  .asString();
    } catch (IOException | AssertionError e) {
      driver.destroy();
      throw e;
    }
  }

  private static String port(BufferedReader output) throws IOException {
    for (String line; (line = output.readLine()) != null; ) {
      Matcher started = Pattern.compile("successfully on port (\\d+)").matcher(line);
      if (started.find()) {
        return started.group(1);
      }
    }
    throw new IOException("chromedriver did not start");
  }

  /** In a window of this width, and with the scheme "light" or "dark". */
  public void open(Path page, int width, String scheme) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    post(session + "/url", Map.of("url", page.toUri().toString()));
  }

  public JsonNode evaluate(String expression) {
    return post(
        session + "/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
  }

  public void click(String selector) {
    post(element(selector) + "/click", Map.of());
  }

  public void type(String selector, String text) {
    post(element(selector) + "/value", Map.of("text", text));
  }

  /** Script errors, refused requests and the like, since this was last asked. */
  public JsonNode complaints() {
    return post(session + "/se/log", Map.of("type", "browser"));
  }

  /** Of the whole page. */
  public void screenshot(Path file) throws IOException {
    JsonNode picture = devTools("Page.captureScreenshot", Map.of("captureBeyondViewport", true));
    Files.write(file, Base64.getDecoder().decode(picture.get("data").asString()));
  }

  private String element(String selector) {
    JsonNode found = post(session + "/element", Map.of("using", "css selector", "value", selector));
    return session + "/element/" + found.iterator().next().asString();
  }

  private JsonNode devTools(String command, Map<String, ?> parameters) {
    return post(session + "/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonNode post(String address, Map<String, ?> body) {
    String json = JsonMapper.shared().writeValueAsString(body);
    return send(
        HttpRequest.newBuilder(URI.create(address))
            .POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  private JsonNode send(HttpRequest.Builder request) {
    HttpResponse<String> response =
        http.sendAsync(
                request.version(HttpClient.Version.HTTP_1_1).build(),
                HttpResponse.BodyHandlers.ofString())
            .join();
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonMapper.shared().readTree(response.body()).get("value");
  }

  @Override
  public void close() {
    try (http) {
      send(HttpRequest.newBuilder(URI.create(session)).DELETE());
    } finally {
      driver.destroy();
    }
  }
}
