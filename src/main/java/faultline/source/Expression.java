package faultline.source;

import faultline.program.SourceType;

/**
 * A value as C would write it.
 *
 * @param binding how tightly it holds together, as one of the constants or a number between them
 * @param exact whether the text is C that gives this value and has no side effect
 */
public record Expression(String text, int binding, SourceType type, boolean exact) {
  static final int POSTFIX = 15;
  static final int PREFIX = 14;
  static final int SUM = 12;
  static final int COMPARISON = 9;
  static final int CONJUNCTION = 5;

  /** Stands for what has no name in the source. */
  static final Expression UNKNOWN = new Expression("...", POSTFIX, SourceType.UNKNOWN, false);

  public static Expression literal(String text) {
    return new Expression(text, POSTFIX, SourceType.UNKNOWN, true);
  }

  /** For a value that has no C of its own. */
  public static Expression described(String words) {
    return new Expression(words, POSTFIX, SourceType.UNKNOWN, false);
  }

  /** To the integer type of this width. */
  Expression cast(int bits, boolean signed) {
    String name =
        switch (bits) {
          case Byte.SIZE -> signed ? "signed char" : "char";
          case Short.SIZE -> "short";
          case Integer.SIZE -> "int";
          default -> "long";
        };
    String cast = "(%s%s)%s".formatted(signed ? "" : "unsigned ", name, within(PREFIX));
    return new Expression(cast, PREFIX, new SourceType.Scalar(bits / Byte.SIZE, signed), exact);
  }

  public Expression passedTo(String function) {
    return new Expression(function + "(" + text + ")", POSTFIX, SourceType.UNKNOWN, exact);
  }

  public Expression compared(String relation, Expression right) {
    return joined(relation, COMPARISON, right);
  }

  public Expression and(Expression right) {
    return joined("&&", CONJUNCTION, right);
  }

  public Expression plus(long number) {
    String size = Long.toUnsignedString(Math.abs(number));
    return number == 0 ? this : joined(number > 0 ? "+" : "-", SUM, literal(size));
  }

  /** By an operator that groups from the left. */
  Expression joined(String operator, int strength, Expression right) {
    String joined = "%s %s %s".formatted(within(strength), operator, right.within(strength + 1));
    return new Expression(joined, strength, SourceType.UNKNOWN, exact && right.exact);
  }

  public boolean isKnown() {
    return !text.replace("(...)", "").contains(UNKNOWN.text);
  }

  /** In brackets if it binds less tightly than this. */
  String within(int least) {
    return binding >= least ? text : "(" + text + ")";
  }

  @Override
  public String toString() {
    return text;
  }
}
