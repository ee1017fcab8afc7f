package faultline.report;

import static org.assertj.core.api.Assertions.assertThat;

import faultline.model.Cause;
import faultline.store.Timeline.Point;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class MarkupTest {
  @Test
  void valuesStayTextAndShowTheirHiddenCharacters() {
    assertThat(Html.of("<p title=\"{}\">{}</p>", "\"{}", "<&\033\u202e").markup())
        .isEqualTo("<p title=\"&quot;{}\">&lt;&amp;␛�</p>");
  }

  @Property(seed = "1", tries = 500)
  void colouringChangesNoText(
      @ForAll @Chars({'/', '*', '"', '\'', '\\', '#', '<', '&', '1', 'i', 'f', ' '}) String line) {
    assertThat(Listing.line(line).markup().replaceAll("<i class=\"\\w\">|</i>", ""))
        .isEqualTo(Html.text(line).markup());
  }

  @Test
  void anExcerptMayStartInsideAComment() {
    Map<Integer, String> lines = Map.of(7, "if so */ if (1) /* for", 8, "long */ \"*/\"");

    assertThat(Listing.of(new TreeMap<>(lines), _ -> "", _ -> Html.NONE).markup())
        .contains("<i class=\"c\">if so */</i> <i class=\"k\">if</i>")
        .contains("<i class=\"c\">long */</i> <i class=\"s\">");
  }

  @Test
  void aLongInputShowsTheRowsAroundItsMarkedBytes() {
    byte[] input = new byte[1 << 20];
    input[700_001] = '<';

    assertThat(HexView.of(input, List.of(new Cause.Bytes(700_001, 700_001))).markup())
        .contains(">700000</span><span>00 <mark>3c</mark> 00", "<mark>&lt;</mark>")
        .hasSizeLessThan(5000);
  }

  @Test
  void aChartOfWeeksStaysSmall() {
    List<Point> points = LongStream.range(0, 300_000).mapToObj(i -> new Point(5.0 * i, i)).toList();

    assertThat(new Chart(1_500_000, List.of()).of("Edges", points).markup())
        .contains("<b>299,999</b>", ">300,000<", ">96 h<")
        .hasSizeLessThan(30_000);
  }
}
