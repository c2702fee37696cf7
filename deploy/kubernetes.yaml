# An agent with sessiondb as its sidecar, on Kubernetes 1.29 or later. Replace both images and
# the bucket, and create the Secret sessiondb-backups first. See README.md.
apiVersion: v1
kind: Service
metadata:
  name: agent
  labels:
    app: agent
spec:
  clusterIP: None
  # The store is worth watching most while the agent is not ready.
  publishNotReadyAddresses: true
  selector:
    app: agent
  ports:
    - name: metrics
      port: 9090
      targetPort: 9090
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: agent
spec:
  serviceName: agent
  # Each replica has a store of its own.
  replicas: 1
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      # The agent stops first. Then the sidecar drains for up to 10 s, and takes a last backup.
      terminationGracePeriodSeconds: 300
      securityContext:
        # Only the server's own user can open its socket, so both containers run as that user.
        runAsUser: 10001
        runAsGroup: 10001
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      initContainers:
        - name: sessiondb
          # Pushed to a registry of your own, built from deploy/Dockerfile.
          image: registry.invalid/sessiondb:0.1.0
          # This makes it a sidecar: it starts before the agent and stops after it.
          restartPolicy: Always
          args: [serve]
          ports:
            - name: metrics
              containerPort: 9090
          envFrom:
            - secretRef:
                name: sessiondb-backups
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: SESSIONDB_DB
              value: /var/lib/sessiondb/store
            - name: SESSIONDB_LISTEN
              value: unix:/run/sessiondb/sessiondb.sock
            - name: SESSIONDB_METRICS
              value: 0.0.0.0:9090
            # Each store needs a prefix of its own. A StatefulSet's pod keeps its name.
            - name: SESSIONDB_BACKUP_TO
              value: s3://your-bucket/$(POD_NAMESPACE)/$(POD_NAME)
            - name: SESSIONDB_BACKUP_INTERVAL_SECONDS
              value: "900"
            - name: SESSIONDB_BACKUP_KEEP
              value: "96"
            - name: SESSIONDB_RESTORE_IF_EMPTY
              value: "true"
          # It allows 30 minutes, since a restore comes before the server listens.
          startupProbe:
            exec:
              command: [sessiondb, health]
            periodSeconds: 2
            timeoutSeconds: 10
            failureThreshold: 900
          livenessProbe:
            exec:
              command: [sessiondb, health]
            periodSeconds: 30
            timeoutSeconds: 10
          resources:
            requests:
              cpu: 250m
              memory: 256Mi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: store
              mountPath: /var/lib/sessiondb
            - name: socket
              mountPath: /run/sessiondb
      containers:
        - name: agent
          image: registry.invalid/your-agent:1.0.0
          env:
            - name: SESSIONDB_DB
              value: unix:/run/sessiondb/sessiondb.sock
          volumeMounts:
            - name: socket
              mountPath: /run/sessiondb
      volumes:
        - name: socket
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: store
      spec:
        # Block storage. LMDB is not safe on NFS or SMB.
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 10Gi
