package faultline.program;

import faultline.model.Place;
import org.jspecify.annotations.Nullable;

/** A variable with static storage, or a string or table that the compiler made. */
public final class Global implements Symbol {
  /** What is known of it before its content is read, which may point back to it. */
  record Head(String name, boolean defined, boolean local, boolean readOnly, long size) {}

  private final Head head;
  private final @Nullable Variable variable;
  private final Place place;
  Constant initialiser = new Constant.Opaque();

  Global(Head head, @Nullable Variable variable, Place place) {
    this.head = head;
    this.variable = variable;
    this.place = place;
  }

  @Override
  public String name() {
    return head.name;
  }

  @Override
  public boolean isDefined() {
    return head.defined;
  }

  @Override
  public boolean isLocal() {
    return head.local;
  }

  public boolean isReadOnly() {
    return head.readOnly;
  }

  /** In bytes. */
  public long size() {
    return head.size;
  }

  /** Only a definition has one. */
  public @Nullable Variable variable() {
    return variable;
  }

  public Place place() {
    return place;
  }

  public Constant initialiser() {
    return initialiser;
  }

  @Override
  public String toString() {
    return "@" + name();
  }
}
