package dev.muster.memory;

import dev.muster.os.Libmuster;

/**
 * Has the AddressSanitizer of a C or Fortran program check a copy, which it cannot see by itself.
 * Only such a program loads this class.
 */
final class AddressSanitizer {
  /** libmpi sets it to the address of the function that checks, which is in sanitizer.c. */
  static final String PROPERTY = "muster.addressSanitizer";

  private static final long CHECK = Long.getLong(PROPERTY, 0);

  private AddressSanitizer() {}

  /**
   * Ends the process with the sanitizer's report, if the program may not use all of these bytes.
   */
  static void check(long address, long length, boolean write) {
    Libmuster.call(CHECK, address, length, write ? 1 : 0, 0, 0, 0, 0, 0, 0);
  }
}
