package dev.muster.bench;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws time against message size as SVG, on logarithmic axes, with a panel for each benchmark. */
public final class Plot {
  private static final int PANEL = 320;
  private static final int MARGIN = 50;
  private static final int SIDE = PANEL - MARGIN - 20;
  private static final List<String> COLOURS =
      List.of("#0072b2", "#009e73", "#56b4e9", "#d55e00", "#cc79a7", "#e69f00");

  private record Point(String panel, String series, double logBytes, double logTime) {}

  private final List<Point> points = new ArrayList<>();
  private final StringBuilder svg = new StringBuilder();

  /** The names are the program's own, and need no escaping. */
  public void add(String panel, String series, int bytes, double microseconds) {
    points.add(new Point(panel, series, Math.log10(Math.max(1, bytes)), Math.log10(microseconds)));
  }

  public String svg() {
    List<String> panels = points.stream().map(Point::panel).distinct().toList();
    List<String> series = points.stream().map(Point::series).distinct().toList();
    svg.setLength(0);
    write(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11'>",
        PANEL * panels.size(), PANEL + 30);
    write("<rect width='100%%' height='100%%' fill='white'/>");
    for (int i = 0; i < panels.size(); i++) {
      write("<g transform='translate(%d 30)'>", i * PANEL + MARGIN);
      panel(panels.get(i), series);
      write("</g>");
    }
    for (int i = 0; i < series.size(); i++) {
      write(
          "<text x='%d' y='%d' fill='%s' font-weight='bold'>%s</text>",
          MARGIN + 100 * i, PANEL + 20, colour(i), series.get(i));
    }
    write("</svg>");
    return svg.toString();
  }

  private void panel(String name, List<String> series) {
    List<Point> own = points.stream().filter(point -> point.panel.equals(name)).toList();
    double right = Math.floor(own.stream().mapToDouble(Point::logBytes).max().orElseThrow()) + 1;
    double bottom = Math.floor(own.stream().mapToDouble(Point::logTime).min().orElseThrow());
    double top = Math.floor(own.stream().mapToDouble(Point::logTime).max().orElseThrow()) + 1;
    write("<text y='-10' font-size='13'>%s: microseconds by bytes</text>", name);
    for (int power = 0; power <= right; power++) {
      write(
          "<path d='M%1$.1f 0v%2$d' stroke='#ddd'/><text x='%1$.1f' y='%3$d' text-anchor='middle'>%4$s</text>",
          SIDE * power / right, SIDE, SIDE + 15, label(power));
    }
    for (int power = (int) bottom; power <= top; power++) {
      write(
          "<path d='M0 %1$.1fh%2$d' stroke='#ddd'/><text x='-5' y='%1$.1f' text-anchor='end'>%3$s</text>",
          SIDE * (top - power) / (top - bottom), SIDE, label(power));
    }
    for (int i = 0; i < series.size(); i++) {
      String one = series.get(i);
      String line =
          own.stream()
              .filter(point -> point.series.equals(one))
              .map(
                  point ->
                      String.format(
                          Locale.ROOT,
                          "%.1f,%.1f",
                          SIDE * point.logBytes / right,
                          SIDE * (top - point.logTime) / (top - bottom)))
              .collect(joining(" "));
      write("<polyline points='%s' fill='none' stroke='%s' stroke-width='1.5'/>", line, colour(i));
    }
  }

  private static String colour(int index) {
    return COLOURS.get(index % COLOURS.size());
  }

  private static String label(int power) {
    return BigDecimal.ONE.scaleByPowerOfTen(power < 3 ? power : power % 3).toPlainString()
        + (power < 3 ? "" : power < 6 ? "k" : "M");
  }

  @SuppressWarnings("AnnotateFormatMethod") // the annotation is Error Prone's own
  private void write(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
