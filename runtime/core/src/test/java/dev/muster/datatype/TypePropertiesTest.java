package dev.muster.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.muster.datatype.packing.PackedData;
import dev.muster.memory.ElementType;
import dev.muster.memory.Memory;
import dev.muster.testing.Storage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checks random datatypes against the model in {@link TypeMap}. */
class TypePropertiesTest {
  private static final List<Primitive> ALL = List.of(Primitive.values());

  private static void forAll(int cases, BiConsumer<Random, TypeMap> property) {
    for (int seed = 0; seed < cases; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      List<Primitive> leaves = random.nextBoolean() ? ALL : List.of(ALL.get(random.nextInt(8)));
      try {
        property.accept(random, TypeMap.random(random, random.nextInt(4), leaves));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
  }

  @Test
  void sizesAndBoundsAreThoseOfTheTypeMapAndSurviveEncoding() {
    forAll(
        1500,
        (_, model) -> {
          long[] offsets = model.offsets(1);
          long first = Arrays.stream(offsets).min().orElse(0);
          long end = Arrays.stream(offsets).max().orElse(-1) + 1;
          for (Type type : List.of(model.type(), encodedAndDecoded(model.type()))) {
            assertArrayEquals(
                new long[] {offsets.length, model.lower(), model.extent(), first, end - first},
                new long[] {
                  type.bytes(),
                  type.lowerBound(),
                  type.extent(),
                  type.trueLowerBound(),
                  type.trueExtent()
                });
            assertEquals(model.type().base(), type.base());
            assertEquals(model.type().basicType(), type.basicType());
            assertEquals(ascends(model.offsets(2)), type.layout().isAscending(2));
          }
        });
  }

  @Test
  void viewPacksAndUnpacksInPiecesOfAnySizeAndTouchesNothingElse() {
    forAll(
        1500,
        (random, model) -> {
          int count = random.nextInt(8) == 0 ? random.nextInt(200) : random.nextInt(4);
          long[] offsets = model.offsets(model.entries().size() > 200 ? count %= 3 : count);
          Type type = random.nextBoolean() ? model.type() : encodedAndDecoded(model.type());
          check(random, type, count, offsets);
        });
  }

  @Test
  @Tag("slow")
  void longVectorsOfEveryPrimitiveAndBlockLengthAgreeWithTheModel() {
    Random random = new Random(1);
    for (Primitive primitive : ALL) {
      for (int length : new int[] {1, 2, 3, 8, 17, 64, 700}) {
        for (int round = 0; round < 8; round++) {
          int blocks = 6000 / length;
          int stride = (length + random.nextInt(1, 4)) * (random.nextInt(4) == 0 ? -1 : 1);
          int block = length * primitive.size();
          long[] offsets = new long[blocks * block];
          Arrays.setAll(offsets, i -> (long) (i / block) * stride * primitive.size() + i % block);
          check(random, TypeConstructors.vector(blocks, length, stride, primitive), 1, offsets);
        }
      }
    }
  }

  private static void check(Random random, Type type, int count, long[] offsets) {
    if (offsets.length == 0) {
      return;
    }
    LongSummaryStatistics range = Arrays.stream(offsets).summaryStatistics();
    int origin = (int) Math.ceilDiv(-range.getMin(), 8) * 8;
    int size = (int) (origin + range.getMax() + 1);
    byte[] unpacked = Storage.noise(Math.ceilDiv(size, 8) * 8, random.nextLong());
    Memory memory = holding(random, type.base(), unpacked);
    unpacked = Storage.contents(memory);
    assertThat(PackedData.fits(size, origin, count, type)).isTrue();
    assertThat(PackedData.fits(size - 1, origin, count, type)).isFalse();
    assertThat(PackedData.fits(size, -range.getMin() - 1, count, type)).isFalse();
    Memory view = PackedData.at(memory, origin, count, type);

    byte[] expected = new byte[offsets.length];
    for (int i = 0; i < offsets.length; i++) {
      expected[i] = unpacked[(int) (origin + offsets[i])];
    }
    Memory packed = (random.nextBoolean() ? Storage.HEAP : Storage.DIRECT).empty(offsets.length);
    copyInPieces(random, view, packed, offsets.length);
    assertArrayEquals(expected, Storage.contents(packed));

    if (Arrays.stream(offsets).distinct().count() == offsets.length) {
      byte[] fresh = Storage.noise(offsets.length, random.nextLong());
      byte[] backwards = new byte[fresh.length];
      for (int i = 0; i < offsets.length; i++) {
        fresh[i] &= (byte) (memory.element() == ElementType.BOOLEAN ? 1 : -1);
        unpacked[(int) (origin + offsets[i])] = fresh[i];
        backwards[fresh.length - 1 - i] = fresh[i];
      }
      Type reversal = TypeConstructors.vector(fresh.length, 1, -1, Primitive.BYTE);
      Memory source =
          random.nextInt(4) == 0
              ? PackedData.at(Memory.wrap(backwards), fresh.length - 1, 1, reversal)
              : (random.nextBoolean() ? Storage.HEAP : Storage.DIRECT).holding(fresh);
      copyInPieces(random, source, view, offsets.length);
      assertArrayEquals(unpacked, Storage.contents(memory));
    }
  }

  private static Memory holding(Random random, Primitive base, byte[] bytes) {
    Memory memory =
        switch (random.nextInt(5)) {
          case 0 -> Memory.wrap(ByteBuffer.allocateDirect(bytes.length));
          case 1 -> Memory.wrap(Arena.ofAuto().allocate(bytes.length + 3).asSlice(3));
          case 2 -> Memory.wrap(ByteBuffer.allocate(bytes.length + 5).slice(5, bytes.length));
          case 3 -> Memory.wrap(base.element().newArray(bytes.length / base.size() + 8));
          default -> Memory.wrap(base.element().newArray(bytes.length / base.size()));
        };
    if (memory.size() > bytes.length && base != Primitive.BOOLEAN) {
      memory = memory.slice(base.size(), bytes.length);
    }
    Memory.copy(Memory.wrap(bytes), 0, memory, 0, bytes.length);
    return memory;
  }

  /** Copies from the last piece to the first, so that each must be located afresh. */
  private static void copyInPieces(Random random, Memory from, Memory to, int length) {
    int most = random.nextBoolean() ? length : Math.max(13, length / 30);
    for (int end = length; end > 0; ) {
      int start = Math.max(0, end - random.nextInt(1, 2 * most));
      Memory.copy(from, start, to, start, end - start);
      end = start;
    }
  }

  @Test
  void signaturesAreEqualJustForEqualSequencesAndValuesAreCounted() {
    Map<String, Long> signatures = new HashMap<>();
    Map<Long, String> sequences = new HashMap<>();
    forAll(
        1500,
        (_, model) -> {
          Type type = model.type();
          StringBuilder sequence = new StringBuilder();
          long bytes = 0;
          for (int i = 0; i < Math.min(40, 3 * model.entries().size()); i++) {
            Primitive next = model.entries().get(i % model.entries().size()).primitive();
            bytes += next.size();
            String key = sequence.append(ALL.indexOf(next)).toString();
            long signature = type.signature(bytes);
            assertEquals(signatures.computeIfAbsent(key, _ -> signature), signature);
            assertEquals(sequences.computeIfAbsent(signature, _ -> key), key);
            assertEquals(i + 1, type.basicElementsIn(bytes));
            assertEquals(next.size() > 1 ? -1 : i, type.basicElementsIn(bytes - 1));
            assertEquals(bytes, TypeConstructors.bytesOfBasicElements(type, i + 1));
          }
        });
    assertThat(signatures).hasSizeGreaterThan(1000);
  }

  @Test
  void external32HasEachValueBigEndian() {
    boolean reversed = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    forAll(
        500,
        (random, model) -> {
          byte[] packed = Storage.noise((int) (2 * model.type().bytes()), random.nextLong());
          ByteBuffer expected = ByteBuffer.allocate(packed.length);
          for (int i = 0; expected.hasRemaining(); i++) {
            Primitive primitive = model.entries().get(i % model.entries().size()).primitive();
            int size = primitive.size();
            int start = expected.position();
            if (primitive == Primitive.BOOLEAN) {
              packed[start] &= 1;
            }
            for (int b = 0; b < size; b++) {
              expected.put(packed[start + (reversed ? size - 1 - b : b)]);
            }
          }
          External32Converter.encode(
              MemorySegment.ofArray(packed), External32.of(model.type()), packed.length);
          assertArrayEquals(expected.array(), packed);
        });
  }

  @Test
  void typeOfCLongsIsInExternal32WhatTheSameTypeOfIntsIsInMemory() {
    TypeMap cLong =
        new TypeMap(AliasType.LONG, TypeMap.of(Primitive.LONG).entries(), List.of(), 0, 8);
    TypeMap other = TypeMap.of(Primitive.SHORT);
    for (int seed = 0; seed < 500; seed++) {
      TypeMap longs = TypeMap.randomOf(new Random(seed), seed % 4, List.of(cLong, other));
      TypeMap ints =
          TypeMap.randomOf(new Random(seed), seed % 4, List.of(TypeMap.of(Primitive.INT), other));
      Type stored = External32.of(longs.type());
      assertEquals(ints.type().layout().bounds(), stored.layout().bounds(), "seed " + seed);

      ByteBuffer memory =
          ByteBuffer.allocate((int) longs.type().bytes()).order(ByteOrder.nativeOrder());
      ByteBuffer file = ByteBuffer.allocate((int) stored.bytes());
      Random values = new Random(seed);
      for (TypeMap.Entry entry : ints.entries()) {
        int value = values.nextInt();
        if (entry.primitive() == Primitive.INT) {
          memory.putLong(value);
          file.putInt(value);
        } else {
          memory.putShort((short) value);
          file.putShort((short) value);
        }
      }
      byte[] data = memory.array().clone();
      MemorySegment segment = MemorySegment.ofArray(data);
      External32Converter.encode(segment, stored, file.capacity());
      assertArrayEquals(file.array(), Arrays.copyOf(data, file.capacity()), "seed " + seed);

      int growth = data.length - file.capacity();
      file.get(0, data, growth, file.capacity());
      assertEquals(
          data.length, External32Converter.decode(segment, stored, growth, file.capacity()));
      assertArrayEquals(memory.array(), data, "seed " + seed);
    }
  }

  private static boolean ascends(long[] offsets) {
    for (int i = 1; i < offsets.length; i++) {
      if (offsets[i] <= offsets[i - 1]) {
        return false;
      }
    }
    return true;
  }

  private static Type encodedAndDecoded(Type type) {
    return TypeCodec.decode(TypeCodec.encode(type));
  }
}
