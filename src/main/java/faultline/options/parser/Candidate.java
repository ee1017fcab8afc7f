package faultline.options.parser;

import faultline.program.Instruction;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** A word that the parser seems to look for. It may be only the start of an option, or nothing. */
final class Candidate {
  /** A letter of the word was compared, at {@code site}, with the first one of {@code source}. */
  record Letter(long site, String source) {}

  final String name;
  final Instruction at;

  /** A word that is no option, but which gets as far as the comparisons for this one. */
  final String rival;

  /** The sites that touched the rival when it was alone. */
  final Set<Long> rivalSites;

  /** The comparisons that recognise it. */
  final Set<Long> sites = new HashSet<>();

  /** Those that may have seen only the first letter of a longer name; not yet in {@link #sites}. */
  final Set<Letter> letters = new LinkedHashSet<>();

  /** Whether a comparison named it, and did not only sift the letters near its last. */
  boolean named;

  /** Whether it was looked for as it is. */
  boolean alone;

  /** Whether it was looked for with {@code =} after it. */
  boolean withEquals;

  /** Whether its dashes are no part of the string that it was compared with. */
  boolean dashesApart;

  Candidate(String name, Instruction at, String rival, Set<Long> rivalSites) {
    this.name = name;
    this.at = at;
    this.rival = rival;
    this.rivalSites = rivalSites;
  }
}
