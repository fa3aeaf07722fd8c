global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # Compose gives a service's name one address for each replica.
  - job_name: livingkb
    dns_sd_configs:
      - names: [console, extractor, linker, writer, commit, answer, gatherer]
        type: A
        port: 8000
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
