package faultline.minimise;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class SetCoverTest {
  @Property(seed = "1", tries = 300)
  void losesNothingAndKeepsNothingNeedless(
      @ForAll @Size(max = 40) List<@Size(max = 8) Set<@IntRange(max = 30) Integer>> sets) {
    List<Set<Integer>> chosen =
        SetCover.choose(sets, set -> set.stream().mapToInt(Integer::intValue).toArray());

    assertThat(union(chosen)).isEqualTo(union(sets));
    for (int i = 0; i < chosen.size(); i++) {
      List<Set<Integer>> others = new ArrayList<>(chosen);
      others.remove(i);
      assertThat(union(others)).isNotEqualTo(union(sets));
    }
  }

  private static Set<Integer> union(List<Set<Integer>> sets) {
    return sets.stream().flatMap(Set::stream).collect(toSet());
  }
}
