# Put DISCORD_TOKEN in .env, and run: docker compose up --detach --build
#
# The casino and its daily backups live in the volume, which `docker compose down --volumes` deletes.

name: blackjack

services:
  bot:
    build: .
    env_file: .env
    restart: unless-stopped
    # The bot finishes the answers that are under way before it stops.
    stop_grace_period: 30s
    volumes:
      - data:/data
    # By default Docker keeps the whole log, which would fill the disk in the end.
    logging:
      driver: local

volumes:
  data:
    # `docker run -v blackjack:/data` uses this volume too, so either way finds the same casino.
    name: blackjack
