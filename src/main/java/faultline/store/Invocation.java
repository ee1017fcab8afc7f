package faultline.store;

import faultline.model.Arguments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How to run an input file that the user names, which may be one of a campaign's with arguments of
 * its own.
 *
 * @param usersOwn the words that came from the user and not from a fuzzer: only they may show files
 */
public record Invocation(Arguments arguments, Arguments usersOwn) {
  /** The campaign's command line stands for each input's own. Any other is taken as it is. */
  public static Invocation of(Path input, Arguments given) throws IOException {
    Path real = input.toRealPath();
    Optional<Arguments> own = OwnArguments.of(real);
    Optional<Instance> instance =
        own.map(_ -> Instance.at(real.resolve("../.."))).filter(Instance::isFaultlines);
    if (own.isEmpty() || instance.isEmpty()) {
      return new Invocation(given, given);
    }
    Arguments campaigns = Manifest.in(instance.get().home()).arguments();
    if (given.equals(own.get())) {
      return new Invocation(
          given,
          new Arguments(given.words().stream().filter(campaigns.words()::contains).toList()));
    }
    return new Invocation(given.equals(campaigns) ? own.get() : given, given);
  }

  /** The words of {@code given} that may show files to a program that runs all of these. */
  public static Arguments usersOwn(List<Path> inputs, Arguments given) throws IOException {
    List<String> words = new ArrayList<>(given.words());
    for (Path input : inputs) {
      words.retainAll(of(input, given).usersOwn.words());
    }
    return new Arguments(words);
  }

  /** Whether a fuzzer made up any of the words. */
  public boolean isMadeUp() {
    return !usersOwn.words().containsAll(arguments.words());
  }
}
