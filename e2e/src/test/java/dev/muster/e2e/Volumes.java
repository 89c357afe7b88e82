package dev.muster.e2e;

/** Creates PersistentVolumes for tests. */
final class Volumes {
  private Volumes() {}

  /** Creates the claim "data" of a new directory on a node, and returns that directory. */
  static String claim(TestCluster cluster, Namespace namespace, String node) {
    String directory = "/var/lib/" + namespace.name();
    cluster.onNode(node, "mkdir -m 777 " + directory).succeeded();
    namespace
        .apply(
            """
        apiVersion: v1
        kind: PersistentVolume
        metadata: {name: %1$s}
        spec:
          accessModes: [ReadWriteMany]
          capacity: {storage: 1Mi}
          claimRef: {namespace: %1$s, name: data}
          hostPath: {path: %2$s}
          nodeAffinity:
            required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%3$s]}]}]}
        ---
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data}
        spec: {accessModes: [ReadWriteMany], storageClassName: "", resources: {requests: {storage: 1Mi}}}
        """
                .formatted(namespace.name(), directory, node))
        .succeeded();
    return directory;
  }
}
