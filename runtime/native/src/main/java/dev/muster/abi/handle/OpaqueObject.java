package dev.muster.abi.handle;

/** An object that the program refers to by a handle. Its {@link HandleTable} sets the fields. */
public abstract class OpaqueObject {
  /** It is 0 until the program is first given the object. */
  int handle;

  /** How many times the program has been given the handle and has not freed it. */
  int references;

  /** How many users in the library keep the handle valid, even if the program has freed it. */
  int retains;

  boolean predefined;

  public final int handle() {
    return handle;
  }

  public final int references() {
    return references;
  }

  public final boolean isPredefined() {
    return predefined;
  }
}
