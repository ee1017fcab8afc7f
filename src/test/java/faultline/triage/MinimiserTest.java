package faultline.triage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class MinimiserTest {
  @Test
  void keepsOnlyWhatMatters() {
    String input = "x".repeat(5000) + "(" + "y".repeat(3000) + ")" + "z".repeat(777);
    assertThat(minimise(input, text -> text.matches(".*\\(.*\\).*"), 200)).isEqualTo("()");
  }

  @Test
  void fillsWhatItCannotRemove() {
    assertThat(minimise("HDRabcdefg!tail", text -> text.matches("HDR.{7}!.*"), 200))
        .isEqualTo("HDR0000000!");
  }

  @Test
  void reachesTheEmptyInput() {
    assertThat(minimise("abc", _ -> true, 10)).isEmpty();
    assertThat(minimise("", _ -> true, 10)).isEmpty();
  }

  @Test
  void keepsToItsBudget() {
    AtomicInteger runs = new AtomicInteger();
    String input = "q".repeat(1000);
    assertThat(minimise(input, _ -> runs.incrementAndGet() < 0, 25)).isEqualTo(input);
    assertThat(runs).hasValue(25);
  }

  private static String minimise(String input, Predicate<String> holds, int runs) {
    byte[] result =
        Minimiser.minimise(
            input.getBytes(ISO_8859_1), bytes -> holds.test(new String(bytes, ISO_8859_1)), runs);
    return new String(result, ISO_8859_1);
  }
}
