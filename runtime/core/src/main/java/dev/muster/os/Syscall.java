package dev.muster.os;

/**
 * The system calls that a rank makes, each with its number on x86-64, on POWER, and in the kernel's
 * generic table. Some have no function in the C library, and none allocates this way.
 */
enum Syscall {
  READ(0, 3, 63),
  WRITE(1, 4, 64),
  CLOSE(3, 6, 57),
  MADVISE(28, 205, 233),
  SOCKET(41, 326, 198),
  CONNECT(42, 328, 203),
  FUTEX(202, 221, 98),
  PROCESS_VM_READV(310, 351, 270),
  PROCESS_VM_WRITEV(311, 352, 271);

  private final int number;

  Syscall(int x86, int power, int generic) {
    String architecture = System.getProperty("os.arch", "");
    this.number =
        switch (architecture) {
          case "amd64" -> x86;
          case "ppc64le" -> power;
          case "aarch64", "riscv64" -> generic;
          default -> throw new UnsupportedOperationException("no port to " + architecture);
        };
  }

  /** Returns the call's result, or minus its {@code errno}. Arguments not given are 0. */
  long call(long first, long second, long third) {
    return call(first, second, third, 0, 0);
  }

  long call(long first, long second, long third, long fourth, long fifth) {
    return Libc.syscall(number, first, second, third, fourth, fifth);
  }
}
