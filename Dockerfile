FROM python:3.11-slim-bookworm

# With these fonts a PDF shows names in every script as they are written.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -r /source

RUN useradd --uid 1000 --create-home roundbook && install -d -m 700 -o roundbook /data
USER 1000
WORKDIR /data
VOLUME /data
ENV ROUNDBOOK_DATA=/data PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["roundbook", "serve", "--host", "0.0.0.0"]
