FROM python:3.13-slim
WORKDIR /src
COPY pyproject.toml README.md ./
COPY protocol protocol
COPY client client
COPY server server
RUN python -m venv /opt/superply && /opt/superply/bin/pip install --no-cache-dir .
RUN useradd --uid 10001 --no-create-home --home-dir /data superply && install -d -o superply -m 700 /data
USER superply
WORKDIR /data
ENV PATH=/opt/superply/bin:$PATH SUPERPLY_DATA_DIR=/data SUPERPLY_PORT=8765
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', os.environ['SUPERPLY_PORT']); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["superply-server", "serve"]
