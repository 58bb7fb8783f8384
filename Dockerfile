# Any Debian-like image with Python 3.11 or later, and its venv module, will do.
ARG BASE=docker.io/library/python:3.13-slim

FROM ${BASE} AS build
ENV UV_PROJECT_ENVIRONMENT=/app UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
RUN python3 -m venv /uv && /uv/bin/pip install --no-cache-dir uv==0.13.15
WORKDIR /src
# Dependencies first, so that a change to the code reuses this layer.
COPY pyproject.toml uv.lock ./
RUN /uv/bin/uv sync --locked --no-dev --extra postgres --no-install-project
COPY README.md LICENSE ./
COPY migrations migrations
COPY bot bot
RUN /uv/bin/uv sync --locked --no-dev --extra postgres --no-editable

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data chandelier \
    && install -d -o chandelier -g chandelier -m 0750 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 HTTP_PORT=8080
USER 10001:10001
# The default database and its backups are in the working directory.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["chandelier", "health"]
ENTRYPOINT ["chandelier"]
CMD ["run"]
