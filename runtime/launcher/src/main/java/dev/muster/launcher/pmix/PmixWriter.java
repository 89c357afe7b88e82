package dev.muster.launcher.pmix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * Packs values in the format that OpenPMIx calls "v3, not described". Numbers are big-endian. Each
 * call of its pack function writes a count and then that many values, and so does each method here
 * that does not say otherwise.
 */
final class PmixWriter {
  /** PMIx's numbers for the types of values. */
  static final int BOOL = 1;

  static final int STRING = 3;
  static final int UINT16 = 13;
  static final int UINT32 = 14;
  static final int UINT64 = 15;
  private static final int INFO = 24;
  static final int BYTE_OBJECT = 27;
  private static final int DATA_ARRAY = 39;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  /** Packs a status or a rank. */
  PmixWriter number(int value) {
    return int32(1).int32(value);
  }

  PmixWriter flag(boolean value) {
    int32(1).out.write(value ? 1 : 0);
    return this;
  }

  PmixWriter size(long value) {
    return int32(1).bareSize(value);
  }

  PmixWriter string(String value) {
    return int32(1).bareString(value);
  }

  PmixWriter procs(String namespace, int... ranks) {
    int32(ranks.length);
    for (int rank : ranks) {
      bareString(namespace).int32(rank);
    }
    return this;
  }

  PmixWriter byteObject(byte[] value) {
    return int32(1).bareSize(value.length).packed(value);
  }

  /** Packs a published key and its value. */
  PmixWriter published(PmixReader.Proc owner, PmixReader.Info info) {
    byte[] value = new byte[info.packed().remaining()];
    info.packed().duplicate().get(value);
    return procs(owner.namespace(), owner.rank()).bareString(info.key()).packed(value);
  }

  /** Appends what is packed already. */
  PmixWriter packed(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  PmixWriter putUint16(String key, int value) {
    return string(key).int16(UINT16).int16(value);
  }

  PmixWriter putUint32(String key, int value) {
    return string(key).int16(UINT32).int32(value);
  }

  PmixWriter putString(String key, String value) {
    return string(key).int16(STRING).bareString(value);
  }

  PmixWriter putTrue(String key) {
    string(key).int16(BOOL).out.write(1);
    return this;
  }

  PmixWriter putBytes(String key, byte[] value) {
    return string(key).int16(BYTE_OBJECT).bareSize(value.length).packed(value);
  }

  /** Begins a value that is an array of infos. The {@code info} methods write its elements. */
  PmixWriter putInfos(String key, int count) {
    return string(key).int16(DATA_ARRAY).int16(INFO).bareSize(count);
  }

  PmixWriter info(String key, int value) {
    return bareString(key).int32(0).int16(UINT32).int32(value);
  }

  PmixWriter info(String key, String value) {
    return bareString(key).int32(0).int16(STRING).bareString(value);
  }

  byte[] toBytes() {
    return out.toByteArray();
  }

  /** A size_t always follows the number of the type that it has on the sender's machine. */
  private PmixWriter bareSize(long value) {
    return int16(UINT64).packed(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
  }

  private PmixWriter bareString(String value) {
    byte[] bytes = (value + "\0").getBytes(UTF_8);
    return int32(bytes.length).packed(bytes);
  }

  private PmixWriter int16(int value) {
    return packed(ByteBuffer.allocate(Short.BYTES).putShort((short) value).array());
  }

  private PmixWriter int32(int value) {
    return packed(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
  }
}
