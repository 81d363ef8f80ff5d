# Put POSTGRES_PASSWORD and any other settings in .env, then: docker compose up
# The default tenant's key: docker compose exec service cat /var/lib/recollect/api_key

x-database: &database
  RECOLLECT_DATABASE_URL: postgresql://recollect:${POSTGRES_PASSWORD:?Set it in .env}@postgres/recollect

x-recollect: &recollect
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  volumes:
    - data:/var/lib/recollect
    - cache:/var/cache/recollect

services:
  service:
    <<: *recollect
    environment:
      <<: *database
      RECOLLECT_RUN_WORKER: "false"
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres:
        condition: service_healthy

  worker:
    <<: *recollect
    command: [worker]
    environment: *database
    healthcheck:
      disable: true
    depends_on:
      service:
        condition: service_healthy

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # Statements and the details of errors would put users' text in the log.
    command:
      - postgres
      - --shared_buffers=256MB
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    shm_size: 256mb
    environment:
      POSTGRES_USER: recollect
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=recollect]
      interval: 2s
      retries: 30

volumes:
  cache:
  data:
  postgres:
