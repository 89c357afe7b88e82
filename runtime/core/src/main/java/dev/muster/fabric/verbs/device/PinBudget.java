package dev.muster.fabric.verbs.device;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.verbs.failure.VerbsDiagnoses;

/**
 * Divides the memory that a rank may pin. Of its memlock limit, 3/8 are for buffers, 3/8 for the
 * queues of its connections, and 1/8 for users' buffers while they are being moved. The last eighth
 * is left to the shared queues and to the device's context.
 *
 * @param limit the memlock limit
 * @param receiveSlots buffers in the shared receive queue
 * @param sendSlots buffers for short messages on their way out
 * @param chunks buffers for long messages, in each direction
 * @param connections the most queue pairs
 * @param userRegions how many pieces of users' buffers may be registered at once
 */
public record PinBudget(
    long limit,
    int receiveSlots,
    int sendSlots,
    int chunks,
    int chunkBytes,
    int connections,
    int userRegions,
    int userRegionBytes) {

  static final long MIN_LIMIT = 2 << 20;

  /** From this limit up, a rank pins no more. */
  public static final long MAX_USEFUL_LIMIT = 256 << 20;

  public static final int SLOT_BYTES = 8 << 10;

  /**
   * The size of our send queue on mlx5: 24 requests, each of 196 bytes and 124 inline, rounded up
   * to a power of two.
   */
  static final int CONNECTION_BYTES = 8 << 10;

  public static final int PAGE = 4 << 10;

  /** More buffers than this would only spill out of the caches. */
  private static final long MAX_BUFFER_BYTES = 12 << 20;

  private static final int MAX_CHUNK_BYTES = 128 << 10;
  private static final int MAX_USER_REGION_BYTES = 4 << 20;
  private static final int MIN_USER_REGIONS = 4;

  /**
   * Returns the budget for a memlock limit.
   *
   * @throws DiagnosedException if that is too low
   */
  public static PinBudget under(long limit) {
    if (limit < MIN_LIMIT) {
      throw new DiagnosedException(VerbsDiagnoses.memlockTooLow(limit, MIN_LIMIT));
    }
    long eighth = Math.min(limit, MAX_USEFUL_LIMIT) / 8;
    long buffers = Math.min(3 * eighth, MAX_BUFFER_BYTES);
    long chunk = Math.min(MAX_CHUNK_BYTES, Long.highestOneBit(buffers / 16));
    long userRegion =
        Math.min(MAX_USER_REGION_BYTES, Long.highestOneBit(eighth / MIN_USER_REGIONS));
    return new PinBudget(
        limit,
        (int) (buffers / 3 / SLOT_BYTES),
        (int) (buffers / 6 / SLOT_BYTES),
        (int) (buffers / 4 / chunk),
        (int) chunk,
        (int) (3 * eighth / CONNECTION_BYTES),
        (int) (eighth / userRegion),
        (int) userRegion);
  }

  public long bufferBytes() {
    return (long) (receiveSlots + sendSlots) * SLOT_BYTES + 2L * chunks * chunkBytes;
  }
}
