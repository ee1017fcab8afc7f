package faultline.cli;

import faultline.model.Finding;
import faultline.report.Sarif;
import faultline.store.AtomicFiles;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --sarif} option. */
final class SarifOption {
  @Option(
      names = "--sarif",
      paramLabel = "FILE",
      description = "Also writes the findings as SARIF 2.1.0.")
  private @Nullable Path file;

  /** Before the work, whose result would otherwise be lost. */
  void check() throws IOException {
    if (file != null) {
      Destination.requireReplaceable("--sarif", file, "sarif");
    }
  }

  /** A program from another build does not say where its source is, so that is taken to be here. */
  void write(List<Finding> findings, Path executable) throws IOException {
    if (file != null) {
      Path root =
          Program.carriesIr(executable) ? Program.open(executable).sourceRoot() : Path.of("");
      write(findings, root.toAbsolutePath(), executable);
    }
  }

  void write(List<Finding> findings, Path sourceRoot, Path executable) throws IOException {
    if (file != null) {
      AtomicFiles.write(file.toAbsolutePath(), Sarif.of(findings, sourceRoot, executable));
    }
  }
}
