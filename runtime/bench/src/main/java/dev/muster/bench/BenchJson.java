package dev.muster.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The output of {@code muster bench --json}, with each measurement on a line of its own. */
final class BenchJson {
  private static final int VERSION = 1;

  private BenchJson() {}

  static String of(int ranks, String buffers, List<Measurement> rows) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.setPrettyPrinter(oneRowPerLine());
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeNumberField("ranks", ranks);
      json.writeStringField("buffers", buffers);
      json.writeArrayFieldStart("rows");
      for (Measurement row : rows) {
        json.writeStartObject();
        json.writeStringField("benchmark", row.benchmark().toString());
        json.writeNumberField("bytes", row.bytes());
        json.writeNumberField("repetitions", row.repeats());
        json.writeNumberField("microseconds", rounded(row.microseconds()));
        json.writeNumberField("p99", rounded(row.percentile99()));
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return text.toString();
  }

  private static DefaultPrettyPrinter oneRowPerLine() {
    return new DefaultPrettyPrinter(
            Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEntrySpacing(Separators.Spacing.AFTER))
        .withObjectIndenter(DefaultPrettyPrinter.NopIndenter.instance)
        .withArrayIndenter(new DefaultIndenter("  ", "\n"));
  }

  private static BigDecimal rounded(double microseconds) {
    return BigDecimal.valueOf(microseconds).setScale(3, RoundingMode.HALF_UP);
  }
}
