# Built from the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim AS build
# "postgres,local" adds local models and the offline judge, and several GB.
ARG EXTRAS=postgres
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN python -m venv /opt/firsthand \
 && /opt/firsthand/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[${EXTRAS}]"

FROM python:3.11-slim
COPY --from=build /opt/firsthand /opt/firsthand
# A new volume takes its owner and mode from these folders.
RUN useradd --uid 10001 --create-home firsthand \
 && install -d -o firsthand -g firsthand -m 700 /data /cache
ENV PATH=/opt/firsthand/bin:$PATH XDG_CACHE_HOME=/cache
USER firsthand
WORKDIR /home/firsthand
CMD ["firsthand", "--help"]
