# Ports are published on loopback only, and Neo4j's not at all.
name: livingkb

x-service: &service
  build: .
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Every setting in .env reaches the services. Those listed below may also come from the shell.
  env_file: [{path: .env, required: false}]
  environment: &settings
    LIVINGKB_MODELS_DIR: /opt/models
    # Only the gatherer gets them.
    LIVINGKB_SYNC_CREDENTIALS: ""
    LIVINGKB_KAFKA: kafka:9092
    LIVINGKB_KAFKA_SASL_MECHANISM: PLAIN
    LIVINGKB_KAFKA_USER: livingkb
    LIVINGKB_KAFKA_PASSWORD: ${LIVINGKB_KAFKA_PASSWORD:?set it to a new secret, such as `openssl rand -hex 32` prints}
    LIVINGKB_NEO4J_URI: bolt://neo4j:7687
    LIVINGKB_NEO4J_PASSWORD: ${LIVINGKB_NEO4J_PASSWORD:?set it to a new secret, such as `openssl rand -hex 32` prints}
    LIVINGKB_OPERATOR_KEY: ${LIVINGKB_OPERATOR_KEY:?set it to a reviewer's key, such as `openssl rand -hex 32` prints}
    LIVINGKB_ALLOWED_HOSTS: ${LIVINGKB_ALLOWED_HOSTS:-}
    LIVINGKB_OIDC_ISSUER: ${LIVINGKB_OIDC_ISSUER:-}
    LIVINGKB_OIDC_CLIENT_ID: ${LIVINGKB_OIDC_CLIENT_ID:-}
    LIVINGKB_OIDC_CLIENT_SECRET: ${LIVINGKB_OIDC_CLIENT_SECRET:-}
    LIVINGKB_OIDC_GROUP_ROLES: ${LIVINGKB_OIDC_GROUP_ROLES:-}
    LIVINGKB_OIDC_GROUP_AUDIENCES: ${LIVINGKB_OIDC_GROUP_AUDIENCES:-}
    LIVINGKB_OIDC_TOKEN_AUDIENCE: ${LIVINGKB_OIDC_TOKEN_AUDIENCE:-}
    LIVINGKB_OIDC_SCOPES: ${LIVINGKB_OIDC_SCOPES:-}
    LIVINGKB_OIDC_GROUPS_CLAIM: ${LIVINGKB_OIDC_GROUPS_CLAIM:-}
    LIVINGKB_OIDC_NAME_CLAIMS: ${LIVINGKB_OIDC_NAME_CLAIMS:-}
    LIVINGKB_OIDC_SUBJECT_CLAIMS: ${LIVINGKB_OIDC_SUBJECT_CLAIMS:-}
    LIVINGKB_SELF_APPROVAL: ${LIVINGKB_SELF_APPROVAL:-}
    LIVINGKB_SUBMISSION_TOPICS: ${LIVINGKB_SUBMISSION_TOPICS:-}
    LIVINGKB_APPROVAL_POLICY: ${LIVINGKB_APPROVAL_POLICY:+/etc/livingkb/policy.yaml}
    LIVINGKB_SYNCED_SOURCES: ${LIVINGKB_SYNCED_SOURCES:+/etc/livingkb/synced.yaml}
    LIVINGKB_PROVIDERS: ${LIVINGKB_PROVIDERS:-}
    LIVINGKB_FEEDS: ${LIVINGKB_FEEDS:-}
    LIVINGKB_SITEMAPS: ${LIVINGKB_SITEMAPS:-}
    LIVINGKB_FETCH_ALLOW_HOSTS: ${LIVINGKB_FETCH_ALLOW_HOSTS:-}
    LIVINGKB_FETCH_CONTACT: ${LIVINGKB_FETCH_CONTACT:-}
    LIVINGKB_OPENALEX_API_KEY: ${LIVINGKB_OPENALEX_API_KEY:-}
    LIVINGKB_DISCOVERY: ${LIVINGKB_DISCOVERY:-}
    LIVINGKB_LLM_URL: ${LIVINGKB_LLM_URL:-}
    LIVINGKB_LLM_MODEL: ${LIVINGKB_LLM_MODEL:-}
    LIVINGKB_LLM_API_KEY: ${LIVINGKB_LLM_API_KEY:-}
    LIVINGKB_LOG_LEVEL: ${LIVINGKB_LOG_LEVEL:-}
    OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}
  depends_on:
    kafka: {condition: service_healthy}
    neo4j: {condition: service_healthy}
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - from urllib.request import *; build_opener(ProxyHandler({})).open("http://127.0.0.1:8000/readyz")
    interval: 10s
    start_period: 60s

services:
  console:
    <<: *service
    command: run console --host 0.0.0.0 --port 8000
    ports: ["127.0.0.1:8000:8000"]
    volumes: &synced
      - type: bind
        source: ${LIVINGKB_SYNCED_SOURCES:-/dev/null}
        target: /etc/livingkb/synced.yaml
        read_only: true
  answer:
    <<: *service
    command: run answer --host 0.0.0.0 --port 8000
    ports: ["127.0.0.1:8001:8000"]
  extractor:
    <<: *service
    command: run extractor --host 0.0.0.0 --port 8000
  linker:
    <<: *service
    command: run linker --host 0.0.0.0 --port 8000
  writer:
    <<: *service
    command: run writer --host 0.0.0.0 --port 8000
  gatherer:
    <<: *service
    command: run gatherer --host 0.0.0.0 --port 8000
    volumes: *synced
    environment:
      <<: *settings
      LIVINGKB_SYNC_CREDENTIALS: ${LIVINGKB_SYNC_CREDENTIALS:-}
  commit:
    <<: *service
    command: run commit --host 0.0.0.0 --port 8000
    volumes:
      - type: bind
        source: ${LIVINGKB_APPROVAL_POLICY:-/dev/null}
        target: /etc/livingkb/policy.yaml
        read_only: true

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:9092,CONTROLLER://localhost:9093,OUTSIDE://:29092
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,OUTSIDE://127.0.0.1:29092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT,OUTSIDE:SASL_PLAINTEXT
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
      KAFKA_LISTENER_NAME_INSIDE_PLAIN_SASL_JAAS_CONFIG: &login >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="livingkb" password="${LIVINGKB_KAFKA_PASSWORD}" user_livingkb="${LIVINGKB_KAFKA_PASSWORD}";
      KAFKA_LISTENER_NAME_OUTSIDE_PLAIN_SASL_JAAS_CONFIG: *login
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ["127.0.0.1:29092:29092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/kafka/9092"]
      interval: 10s
      start_period: 60s

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${LIVINGKB_NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_db_lock_acquisition_timeout: 60s
    volumes: ["neo4j:/data"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 10s
      start_period: 60s

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [observability]
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/observability/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/observability/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:9090/-/ready"]

  # It has no account, and so no password: whoever reaches the port may look, and nobody may change it.
  grafana:
    image: grafana/grafana:12.1.0
    profiles: [observability]
    restart: unless-stopped
    environment:
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/livingkb.json
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["./deploy/observability/grafana:/etc/grafana/provisioning:ro"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:3000/api/health"]

  # It keeps the latest traces in memory.
  jaeger:
    image: jaegertracing/all-in-one:1.72.0
    profiles: [observability]
    restart: unless-stopped
    environment:
      COLLECTOR_OTLP_HTTP_HOST_PORT: 0.0.0.0:4318
      MEMORY_MAX_TRACES: 5000
    ports: ["127.0.0.1:16686:16686"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:14269"]

volumes:
  kafka:
  neo4j:
  prometheus:
