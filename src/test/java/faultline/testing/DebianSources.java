package faultline.testing;

import faultline.store.Cache;
import java.nio.file.Path;

/**
 * Real programs for benchmarks and the tests tagged "slow": source packages from the machine's own
 * apt sources.
 */
public final class DebianSources {
  /** Apt gets a private deb-src list and state, so that this needs no root and changes nothing. */
  private static final String FETCH =
      """
      state=$1 package=$2 tree=$3
      get() {
        apt-get -qq -oDir::Etc::SourceList=/dev/null -oDir::Etc::SourceParts="$state" \
          -oDir::State::Lists="$state/lists" -oDir::Cache="$state" "$@"
      }
      mkdir -p "$state/lists/partial" "$state/$package"
      cd "$state/$package"
      if ! test -f fetched; then
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' \
          'Origin: Debian' | sort -u > "$state/debian.list"
        get update
        get source --download-only "$package"
        touch fetched
      fi
      dpkg-source --extract ./*.dsc "$tree"
      """;

  private DebianSources() {}

  /** Unpacks the package, with Debian's patches, into a new folder in {@code parent}. */
  public static synchronized Path unpack(String name, Path parent) {
    Path tree = parent.resolve(name);
    Path state = Cache.ofUser().root().resolve("debian");
    Cli.Result fetch =
        Cli.run(new ProcessBuilder("sh", "-ec", FETCH, "sh", "" + state, name, "" + tree));
    if (fetch.status() != 0) {
      throw new IllegalStateException("cannot fetch " + name + ": " + fetch.err());
    }
    return tree;
  }
}
