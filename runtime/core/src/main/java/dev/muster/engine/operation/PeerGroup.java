package dev.muster.engine.operation;

/** The peers that a receive from any source may get its message from. */
public interface PeerGroup {
  /** For a receive of the library's own, which nobody waits for. */
  PeerGroup UNKNOWN =
      new PeerGroup() {
        @Override
        public int size() {
          return 0;
        }

        @Override
        public int peer(int rank) {
          throw new IndexOutOfBoundsException(rank);
        }
      };

  int size();

  int peer(int rank);
}
