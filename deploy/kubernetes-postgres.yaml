# Two servers of one store in PostgreSQL, with TLS and tokens. Replace the image and the bucket, and
# create the Secrets sessiondb-postgres, sessiondb-tls and sessiondb-backups first. See README.md.
apiVersion: v1
kind: Service
metadata:
  name: sessiondb
  labels:
    app: sessiondb
spec:
  selector:
    app: sessiondb
  ports:
    - name: grpc
      port: 7070
      targetPort: grpc
    - name: metrics
      port: 9090
      targetPort: metrics
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sessiondb
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: sessiondb
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sessiondb
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app: sessiondb
  template:
    metadata:
      labels:
        app: sessiondb
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # Or Kubernetes would set variables named SESSIONDB_… for the Service above.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsUser: 10001
        runAsGroup: 10001
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: sessiondb
          # Pushed to a registry of your own, built from deploy/Dockerfile.
          image: registry.invalid/sessiondb:0.1.0
          args: [serve]
          ports:
            - name: grpc
              containerPort: 7070
            - name: metrics
              containerPort: 9090
          envFrom:
            - secretRef:
                name: sessiondb-backups
          env:
            # The database itself, or a pooler in transaction mode.
            - name: SESSIONDB_DB
              valueFrom:
                secretKeyRef:
                  name: sessiondb-postgres
                  key: url
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef:
                  name: sessiondb-postgres
                  key: password
            - name: SESSIONDB_LISTEN
              value: 0.0.0.0:7070
            - name: SESSIONDB_TLS_CERT
              value: /etc/sessiondb/tls/tls.crt
            - name: SESSIONDB_TLS_KEY
              value: /etc/sessiondb/tls/tls.key
            - name: SESSIONDB_REQUIRE_TOKEN
              value: "true"
            # For the probe, which asks localhost. So the certificate needs that name too.
            - name: SESSIONDB_CA
              value: /etc/sessiondb/tls/ca.crt
            - name: SESSIONDB_METRICS
              value: 0.0.0.0:9090
            # The servers of one store share a prefix.
            - name: SESSIONDB_BACKUP_TO
              value: s3://your-bucket/sessiondb
          readinessProbe:
            exec:
              command: [sessiondb, health]
            periodSeconds: 10
            timeoutSeconds: 10
          # Not `health`, which fails while the database is away. A restart would not bring it back.
          livenessProbe:
            tcpSocket:
              port: grpc
            initialDelaySeconds: 60
            periodSeconds: 30
          lifecycle:
            # The Service takes a moment to stop sending connections here.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests:
              cpu: 500m
              memory: 256Mi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tls
              mountPath: /etc/sessiondb/tls
              readOnly: true
            - name: postgres
              mountPath: /etc/sessiondb/postgres
              readOnly: true
            - name: search-index
              mountPath: /var/cache/sessiondb
      volumes:
        - name: tls
          secret:
            secretName: sessiondb-tls
        - name: postgres
          secret:
            secretName: sessiondb-postgres
            items:
              - key: ca.crt
                path: ca.crt
        - name: search-index
          emptyDir: {}
