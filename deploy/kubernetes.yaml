# An agent with sessiondb as its sidecar, on Kubernetes 1.29 or later. Replace both images.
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
    spec:
      # The agent stops first, and then the sidecar needs up to 10 s to drain.
      terminationGracePeriodSeconds: 45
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
          env:
            - name: SESSIONDB_DB
              value: /var/lib/sessiondb/store
            - name: SESSIONDB_LISTEN
              value: unix:/run/sessiondb/sessiondb.sock
          startupProbe:
            exec:
              command: [sessiondb, health]
            periodSeconds: 2
            timeoutSeconds: 10
            failureThreshold: 30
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
