package dev.muster.operator.client;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.fabric8.kubernetes.client.KubernetesClientException;

/** Classifies the errors of requests to the API server. */
public final class ApiErrors {
  private ApiErrors() {}

  /** Whether the API server answered with an error, as opposed to not answering. */
  public static boolean isRejection(KubernetesClientException e) {
    return e.getCode() >= HTTP_BAD_REQUEST && e.getStatus() != null;
  }

  /**
   * Whether the object has changed or gone. That is no error: the change causes another
   * reconciliation.
   */
  public static boolean isConflictOrGone(KubernetesClientException e) {
    return e.getCode() == HTTP_CONFLICT || e.getCode() == HTTP_NOT_FOUND;
  }

  public static void rethrowUnlessConflictOrGone(KubernetesClientException e) {
    if (!isConflictOrGone(e)) {
      throw e;
    }
  }
}
