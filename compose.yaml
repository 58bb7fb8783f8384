# Put DISCORD_TOKEN in .env, then: docker compose up -d
name: chandelier

x-logging: &logging
  driver: json-file
  options: { max-size: 10m, max-file: "3" }

x-bot: &bot
  build: .
  env_file: .env
  volumes: ["data:/data"]
  read_only: true
  tmpfs: ["/tmp"] # SQLite sorts large results there
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  # Safe in a crash loop: the bot rations its own logins to Discord, and keeps the count in its database.
  restart: unless-stopped
  stop_grace_period: 30s
  logging: *logging
  depends_on:
    postgres: { condition: service_healthy, required: false }

services:
  bot: *bot

  # The rest runs only with COMPOSE_PROFILES=shards. The end of .env.example has the settings for it.
  bot-1:
    <<: *bot
    profiles: [shards]
    environment:
      SHARD_IDS: "1"

  postgres:
    image: docker.io/library/postgres:17
    profiles: [shards]
    environment:
      POSTGRES_USER: chandelier
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=chandelier]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging: *logging

volumes:
  data:
  postgres:
