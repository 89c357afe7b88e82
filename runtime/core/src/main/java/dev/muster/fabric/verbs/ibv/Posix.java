package dev.muster.fabric.verbs.ibv;

/** The functions of the C library that go with {@link IbvFunctions}. */
public interface Posix {
  int getrlimit(int resource, long limits);

  int setrlimit(int resource, long limits);

  int eventfd(int initial, int flags);

  void eventfd_write(int descriptor, long value);

  int poll(long descriptors, long count, int timeout);

  void close(int descriptor);

  String strerror(int errno);
}
