package dev.muster.bootstrap.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.fabric.tcp.address.TcpAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;

/**
 * What a rank tells the ranks of other jobs about itself.
 *
 * @param name how their error messages name it
 * @param credit as on its {@link BusinessCard}
 */
record RemoteBusinessCard(String name, long credit, TcpAddress address) {
  String encode() {
    return URLEncoder.encode(name, UTF_8) + ";" + credit + ";" + address.encode();
  }

  static RemoteBusinessCard decode(String text) {
    String[] fields = text.split(";", -1);
    return new RemoteBusinessCard(
        URLDecoder.decode(fields[0], UTF_8),
        Long.parseLong(fields[1]),
        TcpAddress.decode(fields[2]));
  }
}
