# Textspur in production. `python3 deploy/configure.py ARCHIVE` writes the .env that this needs.
# See docs/operations.md.
name: textspur

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

x-health: &health
  interval: 60s
  timeout: 50s
  retries: 3
  start_period: 5m
  start_interval: 5s

x-textspur-variables: &textspur-variables
  TEXTSPUR_HOME: /var/lib/textspur
  TEXTSPUR_SETTINGS: /etc/textspur/textspur.toml
  TEXTSPUR_WAREHOUSE: mysql://textspur:${WAREHOUSE_PASSWORD:?run deploy/configure.py}@mysql:3306/textspur
  TEXTSPUR_STORAGE: s3://textspur
  AWS_ENDPOINT_URL: http://s3:8333
  AWS_ACCESS_KEY_ID: textspur
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?run deploy/configure.py}
  AWS_EC2_METADATA_DISABLED: "true"
  HF_HOME: /var/cache/models
  # A task is meant to take one core.
  OPENBLAS_NUM_THREADS: "1"

x-console-variable: &console-variable
  TEXTSPUR_CONSOLE_WAREHOUSE: mysql://textspur_console:${CONSOLE_PASSWORD:?run deploy/configure.py}@mysql:3306/textspur

x-airflow-variables: &airflow-variables
  <<: *textspur-variables
  AIRFLOW_HOME: /var/lib/airflow
  # For airflow_local_settings.py.
  PYTHONPATH: /opt/textspur/deploy
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__DAGS_FOLDER: /opt/textspur/dags
  AIRFLOW__CORE__LOAD_EXAMPLES: "false"
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
  AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run deploy/configure.py}
  AIRFLOW__API__SECRET_KEY: ${API_SECRET:?run deploy/configure.py}
  AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?run deploy/configure.py}
  AIRFLOW__API__BASE_URL: ${AIRFLOW_URL:-http://127.0.0.1:${AIRFLOW_PORT:-8080}}
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: mysql://airflow:${AIRFLOW_DATABASE_PASSWORD:?run deploy/configure.py}@mysql:3306/airflow
  AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run deploy/configure.py}@redis:6379/0
  AIRFLOW__LOGGING__BASE_LOG_FOLDER: /var/log/airflow
  AIRFLOW__LOGGING__DAG_PROCESSOR_LOG_TARGET: stdout
  # Each of the four DAGs has its own share of the scheduler's 128 slots.
  AIRFLOW__CORE__PARALLELISM: "128"
  AIRFLOW__CORE__MAX_ACTIVE_TASKS_PER_DAG: "32"
  # A worker takes a message only for a free slot, and acknowledges it at once. So Redis never
  # delivers a running task again, however long it takes.
  AIRFLOW__CELERY__TASK_ACKS_LATE: "false"
  AIRFLOW__CELERY__EXTRA_CELERY_CONFIG: >-
    {"worker_disable_prefetch": true, "broker_connection_max_retries": null,
    "task_publish_retry_policy": {"max_retries": null}}
  AIRFLOW__CELERY_BROKER_TRANSPORT_OPTIONS__VISIBILITY_TIMEOUT: "300"
  # Airflow sends again only after a timeout. With the endless retries above, a Redis that is away
  # gives one, and does not cost the task a try.
  AIRFLOW__CELERY__TASK_PUBLISH_MAX_RETRIES: "1000"
  AIRFLOW__CELERY__SYNC_PARALLELISM: "1"
  # With every core at work, the API server can take longer than the usual five seconds.
  AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT: "60"
  # A task whose worker has died is tried again.
  AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT: "180"
  # A task that has not started is sent again, as its message may be lost. It may as well be
  # waiting for a slot, so that costs it a try only after a day.
  AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT: "600"
  AIRFLOW__SCHEDULER__NUM_STUCK_IN_QUEUED_RETRIES: "144"
  # The message's token expires ten seconds after that timeout, and it must be replaced by then.
  AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT_CHECK_INTERVAL: "5"

x-archive: &archive
  type: bind
  source: ${ARCHIVE:?run deploy/configure.py}
  target: /archive
  read_only: true
  bind: {create_host_path: false}

x-settings: &settings
  type: bind
  source: ./settings
  target: /etc/textspur
  read_only: true
  bind: {create_host_path: false}

x-textspur: &textspur
  <<: *service
  image: textspur
  # It is built here, and no registry's image of that name is ours.
  pull_policy: never
  init: true
  cap_drop: [ALL]
  group_add: ["${ARCHIVE_GROUP:?run deploy/configure.py}"]
  environment: *airflow-variables
  volumes: [*settings]
  depends_on:
    init: {condition: service_completed_successfully}

x-worker: &worker
  <<: *textspur
  volumes: [*settings, *archive, "logs:/var/log/airflow"]
  depends_on:
    api-server: {condition: service_healthy}
  # Running tasks get this long to end. Those that do not are tried again.
  stop_grace_period: 5m
  healthcheck:
    <<: *health
    test:
      - CMD-SHELL
      - celery --app airflow.providers.celery.executors.celery_executor.app inspect ping --timeout 20 --destination "celery@$$HOSTNAME"

services:
  mysql:
    <<: *service
    image: mysql:8.4
    command:
      # The binary log would keep what was erased.
      - --skip-log-bin
      - --mysqlx=OFF
      - --max-connections=500
      - --innodb-buffer-pool-size=${MYSQL_MEMORY:-2G}
    environment:
      MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:?run deploy/configure.py}
    volumes: ["mysql:/var/lib/mysql"]
    stop_grace_period: 2m
    healthcheck:
      <<: *health
      # Over TCP: while the image sets a new database up, a server answers on the socket only.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --port=3306, --silent]

  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?}", --appendonly, "yes", --appendfsync, always]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *health
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]

  s3:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    command:
      - server
      - -dir=/data
      # Master, volume server and filer ask for no key, so only S3 listens beyond the container.
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port=8333
      - -s3.port.iceberg=0
      - -master.telemetry=false
      - -master.volumePreallocate=false
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
    environment:
      AWS_ACCESS_KEY_ID: textspur
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
    volumes: ["s3:/data"]
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]

  init:
    <<: *textspur
    build:
      context: .
      args: {DEEP: "${DEEP:-false}"}
    restart: "no"
    command: [python, /opt/textspur/deploy/initialise.py]
    environment:
      <<: [*airflow-variables, *console-variable]
      MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:?}
    depends_on:
      mysql: {condition: service_healthy}
      redis: {condition: service_healthy}
      s3: {condition: service_healthy}

  api-server:
    <<: *textspur
    command:
      - sh
      - -c
      - >-
        printf '{"admin": "%s"}' "$$ADMIN_PASSWORD" > "$$AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE"
        && exec airflow api-server --host 0.0.0.0 --port 8080 --proxy-headers
    environment:
      <<: [*airflow-variables, *console-variable]
      ADMIN_PASSWORD: ${AIRFLOW_ADMIN_PASSWORD:?run deploy/configure.py}
      AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE: /var/lib/airflow/passwords.json
      FORWARDED_ALLOW_IPS: &subnet ${SUBNET:-172.29.84.0/24}
    # It shows the web app too, and shares its search index.
    volumes: [*settings, *archive, "logs:/var/log/airflow", "home:/var/lib/textspur"]
    ports: ["127.0.0.1:${AIRFLOW_PORT:-8080}:8080"]
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/api/v2/version"]

  scheduler:
    <<: *textspur
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  dag-processor:
    <<: *textspur
    command: [airflow, dag-processor]
    environment:
      <<: *airflow-variables
      TEXTSPUR_ALERT_WEBHOOK: ${ALERT_WEBHOOK:-}
      TEXTSPUR_ALERT_MAIL: ${ALERT_MAIL:-}
      AIRFLOW_CONN_SMTP_DEFAULT: ${ALERT_SMTP:-}
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  worker:
    <<: *worker
    command: >-
      airflow celery worker --queues default --concurrency ${WORKER_SLOTS:-2}
      --skip-serve-logs --without-gossip --without-mingle
    deploy: {replicas: "${WORKERS:-2}"}

  # The only one to run OCR and the deep comparison, which can go on for days.
  background-worker:
    <<: *worker
    command: >-
      airflow celery worker --queues background,default --concurrency ${WORKER_SLOTS:-2}
      --skip-serve-logs --without-gossip --without-mingle
    volumes: [*settings, *archive, "logs:/var/log/airflow", "models:/var/cache/models"]
    deploy: {replicas: "${BACKGROUND_WORKERS:-1}"}

  web:
    <<: *textspur
    command: [textspur, serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: [*textspur-variables, *console-variable]
      # A proxy on the host arrives from the network's gateway.
      FORWARDED_ALLOW_IPS: *subnet
    volumes: [*settings, *archive, "home:/var/lib/textspur"]
    ports: ["127.0.0.1:${WEB_PORT:-8000}:8000"]
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/health"]

networks:
  default:
    ipam:
      config: [{subnet: *subnet}]

volumes:
  mysql:
  redis:
  s3:
  logs:
  home:
  models:
