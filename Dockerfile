# One image for Airflow's components and the web app. docs/operations.md explains it.
FROM python:3.14-slim-bookworm AS build
# mysqlclient and pycld2 are compiled.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends g++ pkg-config libmariadb-dev
RUN python -m venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY pyproject.toml requirements.txt README.md LICENSE ./
COPY dags dags
COPY include include
ARG DEEP=false
RUN pip install --constraint requirements.txt \
    ".[airflow,mysql,s3,celery$([ "$DEEP" = true ] && echo ,deep)]"

FROM python:3.14-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl libmariadb3 \
        tesseract-ocr-deu tesseract-ocr-eng tesseract-ocr-frk tesseract-ocr-osd \
    && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it covers.
RUN useradd --create-home --uid 50000 textspur \
    && install -d -o textspur -g textspur -m 700 /var/lib/textspur /var/cache/models \
        /var/lib/airflow /var/log/airflow
COPY --from=build /opt/venv /opt/venv
COPY dags /opt/textspur/dags
COPY deploy /opt/textspur/deploy
RUN chmod -R a+rX /opt/textspur
ENV PATH=/opt/venv/bin:$PATH
USER textspur
WORKDIR /home/textspur
RUN python -c "from textspur.language.lexicon import prepare; prepare()"
CMD ["textspur", "--help"]
