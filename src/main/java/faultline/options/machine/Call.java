package faultline.options.machine;

import faultline.program.Instruction;
import java.util.List;

/** One call of a {@link Model}. */
record Call(Machine machine, Instruction at, List<Value> arguments) {
  Memory memory() {
    return machine.memory();
  }

  Observer observer() {
    return machine.observer();
  }

  Value value(int number) {
    return number < arguments.size() ? arguments.get(number) : Value.UNKNOWN;
  }

  /** An argument's bits; 0 if it is not known. */
  long arg(int number) {
    return value(number).isKnown() ? value(number).bits() : 0;
  }

  /** The C string that an argument points to. */
  String text(int number) {
    return memory().text(arg(number));
  }

  /** Sets a variable of the program's whose address it gave in a table. */
  void assign(long address, int size, Value value) {
    memory().store(address, size, value);
    observer().wrote(address, null, value);
  }

  /** Whether all of that string is known. */
  boolean hasText(int number) {
    return Tags.isKnown(memory().tag(arg(number) + text(number).length()));
  }
}
