apiVersion: spark.apache.org/v1
kind: SparkApplication
metadata: {name: subject}
spec:
  runtimeVersions: {sparkVersion: 4.1.2}
  jars: local:///job.jar
  mainClass: Job
  applicationTolerations:
    restartConfig: {restartPolicy: Always, maxRestartAttempts: 2000}
  sparkConf:
    spark.app.name: job
    spark.kubernetes.container.image: example.test/spark:1
    spark.kubernetes.driver.volumes.persistentVolumeClaim.data.mount.path: /data
    spark.kubernetes.driver.volumes.persistentVolumeClaim.data.options.claimName: OnDemand
    spark.kubernetes.driver.volumes.persistentVolumeClaim.data.options.storageClass: fast
    spark.kubernetes.driver.volumes.persistentVolumeClaim.data.options.sizeLimit: 1Gi
