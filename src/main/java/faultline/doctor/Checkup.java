package faultline.doctor;

import java.util.function.BiConsumer;

/** Runs checks, and hands each diagnosis on with its topic as soon as it is made. */
public record Checkup(BiConsumer<String, Diagnosis> listener) {
  /** False for a problem, after which checks that build on this one are pointless. */
  boolean passes(String topic, Diagnosis.Check check) {
    Diagnosis diagnosis = Diagnosis.of(check);
    listener.accept(topic, diagnosis);
    return diagnosis.level() != Diagnosis.Level.PROBLEM;
  }
}
