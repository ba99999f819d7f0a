FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --create-home --uid 1000 semlink \
    && install --directory --owner semlink /state

USER 1000
ENV SEMLINK_HOME=/state
WORKDIR /data
ENTRYPOINT ["semlink"]
CMD ["--help"]
