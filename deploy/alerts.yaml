# Prometheus alert rules for `sessiondb serve --metrics`. Name this file under `rule_files`.
groups:
  - name: sessiondb
    rules:
      - alert: SessiondbDown
        # Any target that has been a sessiondb server in the last day, whatever its job is called.
        expr: up == 0 and last_over_time(sessiondb_store_up[1d])
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer. Read its log."

      - alert: SessiondbStoreUnreadable
        expr: sessiondb_store_up == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot read its store. Its log says why."

      - alert: SessiondbDiskNearlyFull
        expr: sessiondb_disk_free_bytes / sessiondb_disk_size_bytes < 0.1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The disk of {{ $labels.instance }} is over 90% full. Enlarge it."

      - alert: SessiondbBackupOverdue
        expr: time() - sessiondb_last_backup_timestamp_seconds > 2 * sessiondb_backup_interval_seconds
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has missed its backups. Its log says why."

      - alert: SessiondbCertificateExpiring
        expr: sessiondb_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        labels:
          severity: warning
        annotations:
          summary: "The certificate of {{ $labels.instance }} has under 14 days. Renew it, and send SIGHUP."

      - alert: SessiondbCommitsSlow
        expr: histogram_quantile(0.99, rate(sessiondb_commit_seconds_bucket[5m])) > 0.25
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Commits on {{ $labels.instance }} take over 250 ms. Look at its disk or database, and its hooks."

      - alert: SessiondbConsumerBehind
        expr: sessiondb_consumer_lag_seconds > 3600
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "A consumer in {{ $labels.tenant }} is over an hour behind. Start it, or delete it."

      - alert: SessiondbQuotaNearlyReached
        expr: sessiondb_namespace_size_bytes / sessiondb_namespace_quota_bytes > 0.9
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.tenant }} has used over 90% of its quota. Raise it, or delete sessions."
