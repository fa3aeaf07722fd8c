FROM python:3.12-slim

# For synced Git repositories at SSH addresses.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends openssh-client \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY libs libs
COPY services services
RUN pip install --no-cache-dir --no-deps .

# The models are part of the image, so that a container needs no way out to the internet.
ENV LIVINGKB_MODELS_DIR=/opt/models
RUN livingkb models \
    && chmod -R a+rX /opt/models \
    && useradd --create-home --uid 10001 livingkb
# Their licences and credits go wherever the image does.
COPY docs/reference/models.md /opt/models/README.md
# By number, so that Kubernetes can tell that it is not root.
USER 10001
WORKDIR /home/livingkb

ENTRYPOINT ["livingkb"]
CMD ["--help"]
