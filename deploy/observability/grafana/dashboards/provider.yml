apiVersion: 1
providers:
  - name: livingkb
    options: {path: /etc/grafana/provisioning/dashboards}
