package faultline.coverage;

import faultline.coverage.SourceCoverage.Branch;
import faultline.coverage.SourceCoverage.Function;
import faultline.coverage.SourceCoverage.Share;

/** Writes the tracefile format that {@code man geninfo} describes. */
public final class Lcov {
  private final StringBuilder text = new StringBuilder();

  private Lcov() {}

  /** A file whose path has a line break is left out, since the format cannot hold it. */
  public static String of(SourceCoverage coverage) {
    Lcov lcov = new Lcov();
    coverage.files().stream().filter(file -> file.path().lines().count() == 1).forEach(lcov::write);
    return lcov.text.toString();
  }

  private void write(SourceCoverage.File file) {
    field("TN", "");
    field("SF", file.path());
    // By symbol: a comma would end a name, and overloads have to differ.
    for (Function function : file.functions()) {
      field("FN", function.line() + "," + function.symbol());
    }
    for (Function function : file.functions()) {
      field("FNDA", function.calls() + "," + function.symbol());
    }
    share("FN", file.functionShare());
    for (int block = 0; block < file.branches().size(); block++) {
      Branch branch = file.branches().get(block);
      boolean ran = branch.ways().stream().anyMatch(count -> count > 0);
      for (int way = 0; way < branch.ways().size(); way++) {
        String taken = ran ? branch.ways().get(way).toString() : "-";
        field("BRDA", branch.line() + "," + block + "," + way + "," + taken);
      }
    }
    share("BR", file.branchShare());
    file.lines().forEach((line, count) -> field("DA", line + "," + count));
    share("L", file.lineShare());
    text.append("end_of_record\n");
  }

  private void share(String prefix, Share share) {
    field(prefix + "F", Integer.toString(share.total()));
    field(prefix + "H", Integer.toString(share.reached()));
  }

  private void field(String name, String value) {
    text.append(name).append(':').append(value).append('\n');
  }
}
