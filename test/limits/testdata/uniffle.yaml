apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {coordinator.conf: "", server.conf: ""}
---
apiVersion: uniffle.apache.org/v1alpha1
kind: RemoteShuffleService
metadata: {name: subject}
spec:
  configMapName: settings
  # Eleven coordinators have numbers as long as those of the most, 32.
  coordinator: {image: "example.test/rss:1", configDir: /conf, xmxSize: 1G, count: 11}
  shuffleServer: {image: "example.test/rss:1", configDir: /conf, xmxSize: 1G, replicas: 2, sync: true, upgradeStrategy: {type: FullUpgrade}}
