package dev.muster.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * The client that {@link SpeedBenchmark} compares the operator with, and times it by. It posts
 * ready-made objects, and prints the seconds until the pod job-launcher exists. It reads the test
 * bed's kubeconfig.
 */
public final class BaselineClient {
  private BaselineClient() {}

  /**
   * Takes a namespace, the path to post to and how many at once. Each line of input is an object.
   */
  public static void main(String[] arguments) throws Exception {
    JsonNode config = new YAMLMapper().readTree(Path.of(System.getenv("KUBECONFIG")).toFile());
    URI server = URI.create(config.findValue("server").asText());
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.resolve(arguments[1].formatted(arguments[0])))
            .header("Authorization", "Bearer " + config.findValue("token").asText())
            .header("Content-Type", "application/json");
    HttpClient client =
        HttpClient.newBuilder()
            .sslContext(trusting(config.findValue("certificate-authority").asText()))
            .build();
    List<Callable<HttpResponse<String>>> posts = new ArrayList<>();
    for (String body : new String(System.in.readAllBytes(), UTF_8).lines().toList()) {
      HttpRequest post = request.copy().POST(HttpRequest.BodyPublishers.ofString(body)).build();
      posts.add(() -> client.send(post, HttpResponse.BodyHandlers.ofString()));
    }
    URI launcher =
        server.resolve(
            "/api/v1/namespaces/"
                + arguments[0]
                + "/pods?watch=true&resourceVersion=0&fieldSelector=metadata.name=job-launcher");
    try (ExecutorService threads = Executors.newFixedThreadPool(Integer.parseInt(arguments[2]));
        Stream<String> events =
            client
                .send(request.copy().uri(launcher).build(), HttpResponse.BodyHandlers.ofLines())
                .body()) {
      long start = System.nanoTime();
      for (Future<HttpResponse<String>> answer : threads.invokeAll(posts)) {
        if (answer.get().statusCode() != 201) {
          throw new IllegalStateException(answer.get().body());
        }
      }
      if (events.noneMatch(event -> event.contains("\"ADDED\""))) {
        throw new IllegalStateException("The watch ended before the launcher was created.");
      }
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }

  private static SSLContext trusting(String authority) throws Exception {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    store.setCertificateEntry(
        "cluster",
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(Path.of(authority)))));
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
