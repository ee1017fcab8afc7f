package faultline.instrument;

import faultline.llvm.Value;
import faultline.llvm.Value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A call that compares two strings or blocks of memory.
 *
 * @param right the constant one, if either is
 * @param limit the most bytes that it compares, if it is told
 */
record ByteComparison(Value left, Value right, @Nullable Value limit, boolean isText) {
  // Projects wrap these under a prefix of their own, as in c_strcasecmp or xmlStrncmp.
  private static final Pattern TEXT =
      Pattern.compile("(?i).*(strn?(case|i)?cmp|str(case)?str|strn?eq(ual)?|strcoll)");
  private static final Pattern MEMORY = Pattern.compile("memcmp|bcmp");

  static Optional<ByteComparison> at(Value instruction) {
    String name = instruction.callee().filter(f -> f.is(Kind.FUNCTION)).map(Value::name).orElse("");
    boolean isMemory = MEMORY.matcher(name).matches();
    if (!isMemory && !TEXT.matcher(name).matches()) {
      return Optional.empty();
    }
    List<Value> arguments = instruction.arguments();
    Value limit = arguments.size() == 3 && arguments.get(2).bits() > 0 ? arguments.get(2) : null;
    if (arguments.size() != (limit == null ? 2 : 3)
        || (isMemory && limit == null)
        || !arguments.subList(0, 2).stream().allMatch(Value::isPointer)) {
      return Optional.empty();
    }
    int constant = arguments.getFirst().constantBytes().isPresent() ? 0 : 1;
    return Optional.of(
        new ByteComparison(arguments.get(1 - constant), arguments.get(constant), limit, !isMemory));
  }
}
