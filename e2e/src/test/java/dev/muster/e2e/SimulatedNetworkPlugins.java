package dev.muster.e2e;

import static dev.muster.e2e.Namespace.parse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Acts as a device plugin and as Multus, neither of which the test cluster has. The scheduler's
 * count of devices and the pods' second interfaces are real, but no RDMA device is behind them.
 */
record SimulatedNetworkPlugins(TestCluster cluster, Namespace namespace) {
  /** Has every node offer a resource. */
  void offer(String resource) {
    String capacity = parse("status: {capacity: {%s: '64'}}".formatted(resource)).toString();
    for (String node : namespace.names("nodes")) {
      namespace
          .kubectl("patch", "node", node, "--subresource=status", "--type=merge", "-p", capacity)
          .succeeded();
    }
  }

  void installDefinitionKind() {
    namespace.installKind(
        "k8s.cni.cncf.io/v1",
        "NetworkAttachmentDefinition",
        "network-attachment-definitions",
        "config: {type: string}");
  }

  void define(String attachment, String resource) {
    Namespace.eventually(
        () ->
            namespace
                .apply(
                    """
                    apiVersion: k8s.cni.cncf.io/v1
                    kind: NetworkAttachmentDefinition
                    metadata: {name: %s, annotations: {k8s.v1.cni.cncf.io/resourceName: %s}}
                    """
                        .formatted(attachment, resource))
                .succeeded());
  }

  /** Gives a running pod the interface net1, on its node's link, and says so as Multus does. */
  void attach(String pod, String attachment, String address) {
    namespace.await("pod/" + pod, "condition=Ready");
    JsonNode found = namespace.get("pod/" + pod);
    String podAddress = found.at("/status/podIP").asText();
    cluster
        .onNode(
            found.at("/spec/nodeName").asText(),
            """
            for path in /var/run/netns/*; do
              if nsenter --net="$path" ip addr | grep -qF " %s/"; then pod=${path##*/}; fi
            done
            ip link add link eth0 name net1 netns "${pod:?}" type macvlan mode bridge
            ip -n "$pod" link set net1 addrgenmode none
            ip -n "$pod" addr add %s/24 dev net1
            ip -n "$pod" link set net1 up
            """
                .formatted(podAddress, address))
        .succeeded();
    ArrayNode status = JsonNodeFactory.instance.arrayNode();
    addInterface(status, "pods", "eth0", podAddress).put("default", true);
    addInterface(status, namespace.name() + "/" + attachment, "net1", address);
    namespace
        .kubectl("annotate", "pod/" + pod, "k8s.v1.cni.cncf.io/network-status=" + status)
        .succeeded();
  }

  private static ObjectNode addInterface(
      ArrayNode status, String network, String name, String address) {
    ObjectNode entry = status.addObject().put("name", network).put("interface", name);
    entry.putArray("ips").add(address);
    return entry;
  }
}
