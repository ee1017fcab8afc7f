package faultline.program;

/** How two integers are compared. In the order of LLVMIntPredicate. */
public enum Relation implements Detail {
  EQUAL("=="),
  NOT_EQUAL("!="),
  ABOVE(">"),
  ABOVE_OR_EQUAL(">="),
  BELOW("<"),
  BELOW_OR_EQUAL("<="),
  GREATER(">"),
  GREATER_OR_EQUAL(">="),
  LESS("<"),
  LESS_OR_EQUAL("<=");

  private static final int FIRST_NUMBER = 32;

  private final String symbol;

  Relation(String symbol) {
    this.symbol = symbol;
  }

  static Relation of(int number) {
    return values()[number - FIRST_NUMBER];
  }

  /** As C writes it. */
  public String symbol() {
    return symbol;
  }

  public boolean isEquality() {
    return this == EQUAL || this == NOT_EQUAL;
  }

  public boolean isSigned() {
    return compareTo(GREATER) >= 0;
  }

  /** Whether it holds between two values that compare so, as by {@link Long#compare}. */
  public boolean holds(int order) {
    return switch (this) {
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case ABOVE, GREATER -> order > 0;
      case ABOVE_OR_EQUAL, GREATER_OR_EQUAL -> order >= 0;
      case BELOW, LESS -> order < 0;
      case BELOW_OR_EQUAL, LESS_OR_EQUAL -> order <= 0;
    };
  }

  /** The one that holds just where this does not. */
  public Relation negated() {
    return switch (this) {
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case ABOVE -> BELOW_OR_EQUAL;
      case ABOVE_OR_EQUAL -> BELOW;
      case BELOW -> ABOVE_OR_EQUAL;
      case BELOW_OR_EQUAL -> ABOVE;
      case GREATER -> LESS_OR_EQUAL;
      case GREATER_OR_EQUAL -> LESS;
      case LESS -> GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> GREATER;
    };
  }
}
