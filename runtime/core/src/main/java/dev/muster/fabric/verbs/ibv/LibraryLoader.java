package dev.muster.fabric.verbs.ibv;

/**
 * Loads shared libraries. It is all that Muster needs of JNA, whose classes only {@link
 * JnaClassLoader} can see.
 */
public interface LibraryLoader {
  /**
   * Loads a shared library, whose functions become the interface's methods. It stays loaded.
   *
   * @throws UnsatisfiedLinkError with the dynamic linker's message
   */
  <T> T load(Class<T> functions, String file);

  /** Unloads what {@link #load} returned. */
  void unload(Object library);

  /** The address of a function in what {@link #load} returned. */
  long address(Object library, String function);

  /** The errno of this thread's latest call. */
  int errno();
}
