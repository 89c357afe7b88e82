package dev.muster.operator;

import dev.muster.kubeflow.KubeflowLabels;
import dev.muster.operator.act.ActionExecutor;
import dev.muster.plan.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The program of the chart's last step in an uninstall. It takes Muster's finalizer off all pods
 * and launcher Jobs, which could otherwise never be deleted. The first argument is {@code muster},
 * {@code kubeflow} or {@code both}, for the kinds of job. The rest are namespaces, and none means
 * all.
 */
public final class ReleasePods {
  private ReleasePods() {}

  public static void main(String[] arguments) {
    KubernetesClient client =
        new KubernetesClientBuilder().withHttpClientFactory(new VertxHttpClientFactory()).build();
    List<String> namespaces = List.of(arguments).subList(1, arguments.length);
    List<HasMetadata> held = new ArrayList<>();
    if (!arguments[0].equals("kubeflow")) {
      held.addAll(withFinalizer(client.pods(), namespaces, Labels.JOB));
    }
    if (!arguments[0].equals("muster")) {
      held.addAll(withFinalizer(client.pods(), namespaces, KubeflowLabels.JOB));
      held.addAll(withFinalizer(client.batch().v1().jobs(), namespaces, KubeflowLabels.APP));
    }
    new ActionExecutor(client).removeFinalizers(held);
    System.out.println("Released " + held.size() + " object(s).");
    System.exit(0);
  }

  private static <T extends HasMetadata, L extends KubernetesResourceList<T>> List<T> withFinalizer(
      MixedOperation<T, L, ?> kind, List<String> namespaces, String label) {
    Stream<L> lists =
        namespaces.isEmpty()
            ? Stream.of(kind.inAnyNamespace().withLabel(label).list())
            : namespaces.stream().map(name -> kind.inNamespace(name).withLabel(label).list());
    return lists
        .flatMap(list -> list.getItems().stream())
        .filter(object -> object.hasFinalizer(Labels.FINALIZER))
        .toList();
  }
}
