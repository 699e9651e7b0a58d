# docker build -t blackjack .
# docker run -d --name blackjack --env-file .env -v blackjack:/data --restart on-failure:10 blackjack
#
# Keep the limit on restarts: Discord resets a token that connects 1,000 times in a day.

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
    DATABASE_URL=sqlite:////data/blackjack.db
USER blackjack
WORKDIR /data
VOLUME /data
ENTRYPOINT ["blackjack"]
CMD ["bot"]
