package dev.muster.fabric.verbs.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * What one end of a connection tells the other about its queue pair.
 *
 * @param needsGid whether the port must be addressed by its GID, even within a subnet
 * @param mtu as a value of {@code enum ibv_mtu}
 * @param readsServed how many reads it can answer at once
 * @param pathCheckAddress the address of the memory for the other end's path check
 * @param token the byte that the path check must find there
 * @param name as a diagnosis calls this end
 */
public record QueuePairInfo(
    boolean infiniBand,
    boolean needsGid,
    int lid,
    long gidHigh,
    long gidLow,
    int mtu,
    int readsServed,
    int queuePairNumber,
    int firstPsn,
    long pathCheckAddress,
    int remoteKey,
    byte token,
    String name) {

  private static final int FIXED_BYTES = 51;

  public byte[] encode() {
    byte[] text = name.getBytes(UTF_8);
    return ByteBuffer.allocate(FIXED_BYTES + text.length)
        .put((byte) (infiniBand ? 1 : 0))
        .put((byte) (needsGid ? 1 : 0))
        .putInt(lid)
        .putLong(gidHigh)
        .putLong(gidLow)
        .putInt(mtu)
        .putInt(readsServed)
        .putInt(queuePairNumber)
        .putInt(firstPsn)
        .putLong(pathCheckAddress)
        .putInt(remoteKey)
        .put(token)
        .put(text)
        .array();
  }

  public static QueuePairInfo decode(ByteBuffer bytes) {
    return new QueuePairInfo(
        bytes.get() != 0,
        bytes.get() != 0,
        bytes.getInt(),
        bytes.getLong(),
        bytes.getLong(),
        bytes.getInt(),
        bytes.getInt(),
        bytes.getInt(),
        bytes.getInt(),
        bytes.getLong(),
        bytes.getInt(),
        bytes.get(),
        UTF_8.decode(bytes).toString());
  }

  /** Whether packets between two ends need a routing header. Within a subnet, LIDs do. */
  boolean isRoutedTo(QueuePairInfo other) {
    return !infiniBand || needsGid || other.needsGid || gidHigh != other.gidHigh;
  }

  /** Identifies the port, so it is equal for all ranks that use one. */
  public String portId() {
    return lid + "/" + gidHigh + "/" + gidLow;
  }
}
