package faultline.inject.change;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One file's text with wraps in it, each of which belongs to a number. */
public final class Weaving {
  /** A wrap, and the number of its canary or probe. */
  public record Strand(Wrap wrap, int owner) {
    /** Of candidates whose canaries are numbered in this order, from 1. */
    public static List<Strand> of(List<Candidate> candidates) {
      List<Strand> strands = new ArrayList<>();
      for (int i = 0; i < candidates.size(); i++) {
        for (Wrap wrap : candidates.get(i).change().wraps()) {
          strands.add(new Strand(wrap, i + 1));
        }
      }
      return strands;
    }
  }

  /** At one offset: what ends there, what is only inserted, and what starts there. */
  private enum Phase {
    CLOSE,
    INSERT,
    OPEN
  }

  private record Piece(int offset, Phase phase, int rank, int order, String text, int owner) {}

  private final StringBuilder woven = new StringBuilder();
  private final NavigableMap<Integer, Piece> placed = new TreeMap<>();

  public Weaving(String original, List<Strand> strands) {
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < strands.size(); i++) {
      int owner = strands.get(i).owner;
      Wrap wrap = strands.get(i).wrap.numbered(owner);
      if (wrap.start() == wrap.end()) {
        pieces.add(new Piece(wrap.start(), Phase.INSERT, 0, i, wrap.open() + wrap.close(), owner));
      } else {
        // The longer of two opens first and closes last.
        pieces.add(new Piece(wrap.start(), Phase.OPEN, -wrap.end(), i, wrap.open(), owner));
        pieces.add(new Piece(wrap.end(), Phase.CLOSE, -wrap.start(), -i, wrap.close(), owner));
      }
    }
    pieces.sort(
        comparingInt(Piece::offset)
            .thenComparing(Piece::phase)
            .thenComparingInt(Piece::rank)
            .thenComparingInt(Piece::order));
    int done = 0;
    for (Piece piece : pieces) {
      placed.put(woven.append(original, done, piece.offset).length(), piece);
      // As in return(x), a keyword may come right before it.
      boolean touches = !woven.isEmpty() && Character.isLetter(woven.charAt(woven.length() - 1));
      woven.append(touches && piece.phase != Phase.CLOSE ? " " : "").append(piece.text);
      done = piece.offset;
    }
    woven.append(original, done, original.length());
  }

  public String text() {
    return woven.toString();
  }

  /** Whose text is at this offset of the woven one. */
  public Optional<Integer> ownerAt(int offset) {
    return before(offset)
        .filter(it -> offset <= it.getKey() + it.getValue().text.length())
        .map(it -> it.getValue().owner);
  }

  /** Whose text is the last before it. */
  public Optional<Integer> ownerBefore(int offset) {
    return before(offset).map(it -> it.getValue().owner);
  }

  private Optional<Map.Entry<Integer, Piece>> before(int offset) {
    return Optional.ofNullable(placed.floorEntry(offset));
  }
}
