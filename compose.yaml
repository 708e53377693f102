# A whole server on one machine. docs/federation/server.md says how to use it.
name: windround

x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # which rotates, unlike the default

x-windround: &windround
  <<: *service
  build: .
  init: true
  environment:
    DATABASE_URL: postgres://windround:${POSTGRES_PASSWORD:?set it in .env}@postgres/windround
    REDIS_URL: redis://redis:6379
    EMAIL_URL: ${EMAIL_URL:-}
    WINDROUND_SECRET_KEY: ${WINDROUND_SECRET_KEY:?set it in .env}
    WINDROUND_URL: https://${WINDROUND_DOMAIN:?set it in .env}
    # The site publishes no port, so only the containers of this file can reach it.
    WINDROUND_PROXIES: "*"
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *windround
    deploy:
      replicas: 2

  worker:
    <<: *windround
    command: [windround, worker]
    healthcheck:
      disable: true
    stop_grace_period: 1m

  postgres:
    <<: *service
    image: postgres:15
    # A statement that fails would otherwise be logged with its values.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: windround
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: during its first start the image runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=windround]
      interval: 5s
      retries: 12

  redis:
    <<: *service
    image: redis:7
    # It holds nothing that the database does not.
    command: [redis-server, --save, ""]

  https:
    <<: *service
    image: caddy:2
    environment:
      WINDROUND_DOMAIN: ${WINDROUND_DOMAIN:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 65536  # two for each viewer

volumes:
  data:
  postgres:
  certificates:
