# From the root of the checkout: docker build -f deploy/Dockerfile -t sessiondb:0.1.0 .
FROM python:3.12-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml README.md deploy/constraints.txt ./
COPY proto/python proto/python
COPY common common
COPY engine engine
COPY client/sessiondb client/sessiondb
COPY service service
RUN python -m venv /opt/sessiondb \
    && /opt/sessiondb/bin/pip install --no-cache-dir --constraint constraints.txt \
        '.[object-store,postgres,prices,rules,ui]'

FROM python:3.12-slim-bookworm
COPY --from=build /opt/sessiondb /opt/sessiondb
RUN groupadd --gid 10001 sessiondb \
    && useradd --uid 10001 --gid 10001 --no-create-home --shell /usr/sbin/nologin sessiondb \
    && install -d -o sessiondb -g sessiondb -m 0700 \
        /var/lib/sessiondb /var/cache/sessiondb /run/sessiondb
ENV PATH=/opt/sessiondb/bin:$PATH
# A store in PostgreSQL keeps its search index there.
ENV XDG_CACHE_HOME=/var/cache
ENV SESSIONDB_DB=/var/lib/sessiondb/store
ENV SESSIONDB_LISTEN=unix:/run/sessiondb/sessiondb.sock
USER 10001:10001
VOLUME /var/lib/sessiondb
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["sessiondb", "health"]
ENTRYPOINT ["sessiondb"]
CMD ["serve"]
