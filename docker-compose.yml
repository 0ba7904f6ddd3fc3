# docker compose up -d, then open http://THIS-MACHINE:8765. See docs/running.md.
name: superply

services:
  server:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "${SUPERPLY_PORT:-8765}:8765"
    environment:
      SUPERPLY_REDIS: redis://redis:6379
      SUPERPLY_ADMIN_KEY: ${SUPERPLY_ADMIN_KEY:-}
    volumes:
      - server:/data
    ulimits:
      nofile: 65536
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
      retries: 12

volumes:
  server:
  redis:
