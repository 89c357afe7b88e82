package dev.muster.communicator;

import dev.muster.context.PeerLocations;
import dev.muster.group.GroupConstructors;
import dev.muster.group.ProcessGroup;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One group of an intercommunicator that is being made, and the context id that each of its ranks
 * picked.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record GroupWithContexts(ProcessGroup group, int[] contextIds) {
  byte[] encode(PeerLocations peers) {
    byte[] encodedGroup = peers.encode(group);
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES * (1 + contextIds.length) + encodedGroup.length);
    bytes.putInt(contextIds.length);
    Arrays.stream(contextIds).forEach(bytes::putInt);
    return bytes.put(encodedGroup).array();
  }

  static GroupWithContexts decode(ByteBuffer bytes, PeerLocations peers) {
    int[] contextIds = new int[bytes.getInt()];
    Arrays.setAll(contextIds, _ -> bytes.getInt());
    byte[] encodedGroup = new byte[bytes.remaining()];
    bytes.get(encodedGroup);
    return new GroupWithContexts(peers.decode(encodedGroup), contextIds);
  }

  GroupWithContexts followedBy(GroupWithContexts next) {
    return new GroupWithContexts(
        GroupConstructors.union(group, next.group),
        IntStream.concat(Arrays.stream(contextIds), Arrays.stream(next.contextIds)).toArray());
  }
}
