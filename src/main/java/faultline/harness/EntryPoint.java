package faultline.harness;

import faultline.model.Place;

/** A function that input can be handed to. */
public final class EntryPoint {
  private final Function function;
  private final Role input;
  private final int reach;

  EntryPoint(Function function, Role input, int reach) {
    this.function = function;
    this.input = input;
    this.reach = reach;
  }

  Function function() {
    return function;
  }

  /** As the source has it. Overloads share it. */
  public String name() {
    return function.name();
  }

  /** As the linker knows it. */
  public String symbol() {
    return function.symbol();
  }

  public String signature() {
    return function.signature();
  }

  public Place place() {
    return function.place();
  }

  /** How it takes its input: buffer, string, path, FILE, descriptor or stream. */
  public String takes() {
    return input.label();
  }

  /** How many of the libraries' functions it calls or hands on, directly or not, with itself. */
  public int reach() {
    return reach;
  }

  /** The usual name for its harness. */
  public String harnessName() {
    return function.shortName() + "_fuzzer" + (function.unit().cxx() ? ".cc" : ".c");
  }
}
