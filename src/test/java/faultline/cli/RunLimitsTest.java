package faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import faultline.model.UserError;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunLimitsTest {
  @Test
  void takesAflsForms() {
    assertThat(Stream.of("500", "500+").map(RunLimits::time)).allMatch(it -> it.toMillis() == 500);
    assertThat(Stream.of("2048", "2048M", "2G", "2g", "2097152k").map(RunLimits::memoryBytes))
        .containsOnly(2L << 30);
    assertThat(Stream.of("none", "0", "999999999T").map(RunLimits::memoryBytes))
        .containsOnly(1L << 47);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5s", "1.5", "-1", "+", "0G", "99999999999"})
  void refusesTheRest(String typed) {
    assertThatThrownBy(() -> RunLimits.time(typed)).isInstanceOf(UserError.class);
    assertThatThrownBy(() -> RunLimits.memoryBytes(typed)).isInstanceOf(UserError.class);
  }
}
