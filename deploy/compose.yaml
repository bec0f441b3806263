# PostgreSQL, the server, a worker and nginx on one machine. docs/operate/deploy.md gives the steps.
name: firsthand

x-firsthand: &firsthand
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    args:
      EXTRAS: ${EXTRAS:-postgres}
  environment:
    DATABASE_URL: postgres://firsthand:${POSTGRES_PASSWORD:?Set it in deploy/.env}@database/firsthand
    SMTP_URL: ${SMTP_URL:-}
    MAIL_FROM: ${MAIL_FROM:-}
  volumes:
    - data:/data
    - cache:/cache
  init: true
  restart: unless-stopped
  # The server takes up to 25 s to store the replies that are on their way.
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

services:
  database:
    image: postgres:17
    # Each process of the server holds up to 22, and each worker up to 14.
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: firsthand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first, temporary server listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, firsthand]
      interval: 5s
      retries: 12
    shm_size: 256mb
    restart: unless-stopped

  server:
    <<: *firsthand
    command:
      - firsthand
      - serve
      - --data=/data
      - --host=0.0.0.0
      - --public-url=${PUBLIC_URL:?Set it in deploy/.env}
      - --proxy=172.30.57.3
      - --processes=${PROCESSES:-2}
    networks:
      default:
        ipv4_address: 172.30.57.2
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health/')"]
      interval: 15s
      timeout: 10s
      start_period: 5m
    depends_on:
      database:
        condition: service_healthy

  worker:
    <<: *firsthand
    command: [firsthand, worker, --data=/data]
    depends_on:
      # The server makes the tables and the key.
      server:
        condition: service_healthy

  proxy:
    image: nginx:stable
    command:
      - sh
      - -c
      - sed s/127.0.0.1:8000/172.30.57.2:8000/ /etc/firsthand/nginx.conf > /etc/nginx/nginx.conf
        && exec nginx -g 'daemon off;'
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/firsthand/nginx.conf:ro
      - /etc/firsthand/tls:/etc/firsthand/tls:ro
      - /var/www/acme:/var/www/acme:ro
    networks:
      default:
        ipv4_address: 172.30.57.3
    ulimits:
      nofile: 65536
    restart: unless-stopped

# Fixed addresses let the server believe this proxy alone, and let nginx find the server after it is replaced.
networks:
  default:
    ipam:
      config:
        - subnet: 172.30.57.0/24
          ip_range: 172.30.57.128/25
          gateway: 172.30.57.1

volumes:
  database:
  data:
  cache:
