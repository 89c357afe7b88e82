package dev.muster.datatype.packing;

import dev.muster.datatype.layout.Layout;
import dev.muster.memory.Memory;
import dev.muster.memory.MemoryView;

/** The packed data of consecutive elements that begin at offset {@code origin} in a memory. */
record LayoutView(Memory memory, long origin, Layout layout) implements MemoryView {
  @Override
  public long lowest(long bytes) {
    return origin + layout.bounds().first() + Math.min(0, lastElement(bytes));
  }

  @Override
  public long span(long bytes) {
    return layout.bounds().end() - layout.bounds().first() + Math.abs(lastElement(bytes));
  }

  private long lastElement(long bytes) {
    return (bytes - 1) / layout.bytes() * layout.extent();
  }

  @Override
  public void pack(long position, Memory to, long toOffset, long length) {
    layout.locate(origin, position, length, new BlockCopier(true, memory, to, toOffset));
  }

  @Override
  public void unpack(Memory from, long fromOffset, long position, long length) {
    layout.locate(origin, position, length, new BlockCopier(false, memory, from, fromOffset));
  }
}
