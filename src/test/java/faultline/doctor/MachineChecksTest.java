package faultline.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineChecksTest {
  @ParameterizedTest
  @CsvSource({
    "amd64, 5.4.0-150-generic, PROBLEM",
    "amd64, 5.15.153.1-microsoft-standard-WSL2, WARNING",
    "amd64, 6.7-rc1, OK",
    "amd64, 6.12.9+bpo-amd64, OK",
    "aarch64, 6.12.9, PROBLEM"
  })
  void kernelsAreComparedByNumber(String processor, String release, Diagnosis.Level level) {
    assertThat(MachineChecks.system(processor, release).level()).isEqualTo(level);
  }
}
