# Any Debian 12 with Python 3.11 or later, as `python`, will do.
ARG BASE=python:3.11-slim-bookworm

FROM $BASE AS build
RUN python -m venv /opt/windround
ENV PATH=/opt/windround/bin:$PATH
WORKDIR /source
# On their own, so that a change of code does not fetch the libraries again.
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

FROM $BASE
# Pango makes the PDFs, and Noto prints Chinese, Japanese and Korean names.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libpangoft2-1.0-0 libharfbuzz-subset0 fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home windround \
    && install -d -o windround -g windround /data /data/backups
COPY --from=build /opt/windround /opt/windround
ENV PATH=/opt/windround/bin:$PATH WINDROUND_DATA=/data PYTHONUNBUFFERED=1
USER 1000
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["windround", "serve"]
