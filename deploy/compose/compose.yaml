# Three replicas on one PostgreSQL, behind HAProxy, watched by Prometheus.
name: wayfarer

x-replica: &replica
  image: wayfarer
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  mem_limit: 2g
  stop_grace_period: 20s
  environment:
    WAYFARER_STORE: postgresql://wayfarer@postgres/wayfarer
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    WAYFARER_CHANGE_TOKEN: ${WAYFARER_CHANGE_TOKEN:?make one with openssl rand -hex 24}
    WAYFARER_QUERY_TOKEN: ${WAYFARER_QUERY_TOKEN:-}
    WAYFARER_DRAIN_NOTICE_SECONDS: "2"
  depends_on:
    postgres: {condition: service_healthy}

services:
  replica1: *replica
  replica2: *replica
  replica3: *replica

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: wayfarer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wayfarer]
      interval: 2s
      retries: 30

  haproxy:
    image: haproxy:2.6
    restart: unless-stopped
    environment:
      BALANCER: :50051
      REPLICA_1: replica1:50051
      REPLICA_2: replica2:50051
      REPLICA_3: replica3:50051
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - 127.0.0.1:50051:50051

  prometheus:
    image: prom/prometheus:v2.42.0
    restart: unless-stopped
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    ports:
      - 127.0.0.1:9090:9090

volumes:
  postgres:
  prometheus:
