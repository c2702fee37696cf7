# For `promtool test rules`. Each server is healthy for half an hour, and then is not.
rule_files: [../../deploy/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{instance="gone"}', values: 1x30 0x30}
      - {series: 'sessiondb_store_up{instance="gone"}', values: 1x30 stale}
      - {series: 'up{instance="another program"}', values: 0x60}
      - {series: 'up{instance="a"}', values: 1x60}
      - {series: 'sessiondb_store_up{instance="a"}', values: 1x30 0x30}
      - {series: 'sessiondb_disk_size_bytes{instance="a"}', values: 100x60}
      - {series: 'sessiondb_disk_free_bytes{instance="a"}', values: 11x30 9x30}
      - {series: 'sessiondb_backup_interval_seconds{instance="a"}', values: 300x60}
      - {series: 'sessiondb_last_backup_timestamp_seconds{instance="a"}', values: 0+60x30 1800x30}
      - {series: 'sessiondb_certificate_expiry_timestamp_seconds{instance="a"}', values: 1212000x60}
      - {series: 'sessiondb_commit_seconds_bucket{instance="a",le="0.25"}', values: 0+9x30 270x30}
      - {series: 'sessiondb_commit_seconds_bucket{instance="a",le="1.0"}', values: 0+9x61}
      - {series: 'sessiondb_commit_seconds_bucket{instance="a",le="+Inf"}', values: 0+9x61}
      - {series: 'sessiondb_consumer_lag_seconds{instance="a",tenant="t"}', values: 1700+60x60}
      - {series: 'sessiondb_namespace_quota_bytes{instance="a",tenant="t"}', values: 100x60}
      - {series: 'sessiondb_namespace_size_bytes{instance="a",tenant="t"}', values: 89x30 91x30}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 60m
        exp_samples:
          - {labels: '{alertname="SessiondbDown", instance="gone"}', value: 1}
          - {labels: '{alertname="SessiondbStoreUnreadable", instance="a"}', value: 1}
          - {labels: '{alertname="SessiondbDiskNearlyFull", instance="a"}', value: 1}
          - {labels: '{alertname="SessiondbBackupOverdue", instance="a"}', value: 1}
          - {labels: '{alertname="SessiondbCertificateExpiring", instance="a"}', value: 1}
          - {labels: '{alertname="SessiondbCommitsSlow", instance="a"}', value: 1}
          - {labels: '{alertname="SessiondbConsumerBehind", instance="a"}', value: 1}
          - {labels: '{alertname="SessiondbQuotaNearlyReached", instance="a"}', value: 1}
