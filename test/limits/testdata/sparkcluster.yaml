apiVersion: spark.apache.org/v1
kind: SparkCluster
metadata: {name: subject}
spec:
  runtimeVersions: {sparkVersion: 4.1.2}
  clusterTolerations:
    instanceConfig: {initWorkers: 2, minWorkers: 1, maxWorkers: 8}
  sparkConf:
    spark.kubernetes.container.image: example.test/spark:1
