# The usual way to run this is compose.yaml. Without Compose:
# docker build -t blackjack .
# docker run -d --name blackjack --env-file .env -v blackjack:/data --restart unless-stopped blackjack
#
# The casino lives in the volume, so keep -v. With this restart policy the bot is back after a reboot.
# A crash loop is safe, because the bot waits before it reaches Discord's daily limit on connections.

FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir "/source[metrics,postgres]"

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 blackjack \
    && install -d -o blackjack -g blackjack -m 700 /data
COPY --from=build /opt/blackjack /opt/blackjack
ENV PATH=/opt/blackjack/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    XDG_DATA_HOME=/data \
    DATABASE_URL=sqlite:////data/blackjack.db
USER blackjack
WORKDIR /data
VOLUME /data
ENTRYPOINT ["blackjack"]
CMD ["bot"]
