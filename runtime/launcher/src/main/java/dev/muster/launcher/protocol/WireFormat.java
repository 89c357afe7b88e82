package dev.muster.launcher.protocol;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.NativeText;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Encodes the fields of a message. Integers are big-endian, and bytes, texts and lists follow their
 * length.
 */
final class WireFormat {
  private WireFormat() {}

  static final class Writer {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    Writer(int type) {
      number(type);
    }

    Writer number(int value) {
      out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
      return this;
    }

    Writer flag(boolean value) {
      return number(value ? 1 : 0);
    }

    Writer bytes(byte[] value) {
      number(value.length);
      out.writeBytes(value);
      return this;
    }

    Writer text(String value) {
      return bytes(NativeText.encode(value));
    }

    Writer numbers(List<Integer> values) {
      number(values.size());
      values.forEach(this::number);
      return this;
    }

    Writer texts(List<String> values) {
      number(values.size());
      values.forEach(this::text);
      return this;
    }

    <T> Writer list(List<T> values, BiConsumer<Writer, T> element) {
      number(values.size());
      values.forEach(value -> element.accept(this, value));
      return this;
    }

    Writer map(Map<String, String> values) {
      number(values.size());
      values.forEach((key, value) -> text(key).text(value));
      return this;
    }

    Writer diagnosis(Diagnosis value) {
      return text(value.reason()).text(value.evidence()).text(value.remedy());
    }

    byte[] toBytes() {
      return out.toByteArray();
    }
  }

  static final class Reader {
    private final ByteBuffer in;

    Reader(byte[] frame) {
      in = ByteBuffer.wrap(frame);
    }

    int number() {
      require(Integer.BYTES);
      return in.getInt();
    }

    boolean flag() {
      return number() != 0;
    }

    byte[] bytes() {
      byte[] value = new byte[require(number())];
      in.get(value);
      return value;
    }

    String text() {
      return NativeText.decode(bytes());
    }

    <T> List<T> list(Supplier<T> element) {
      List<T> values = new ArrayList<>();
      for (int left = require(number()); left > 0; left--) {
        values.add(element.get());
      }
      return values;
    }

    Map<String, String> map() {
      Map<String, String> values = new LinkedHashMap<>();
      for (int left = require(number()); left > 0; left--) {
        values.put(text(), text());
      }
      return values;
    }

    Diagnosis diagnosis() {
      return new Diagnosis(text(), text(), text());
    }

    private int require(int bytes) {
      if (bytes < 0 || bytes > in.remaining()) {
        throw new IllegalArgumentException("a message is cut short");
      }
      return bytes;
    }
  }
}
