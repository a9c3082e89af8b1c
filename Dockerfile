FROM python:3.13-slim AS site
COPY . /source
RUN /source/site /site

FROM python:3.13-slim
COPY . /source
RUN /source/hosting/install-package /opt/space-dominoes
COPY --from=site /site /opt/site
RUN useradd --create-home dominoes && install --directory --owner dominoes /data
USER dominoes
# A host builds on one kind of CPU and runs on another, so the bots are compiled for any. Nothing compiles at start.
ENV PATH=/opt/space-dominoes/bin:$PATH SPACE_DOMINOES_DB=sqlite:////data/tables.db PORT=8765 NUMBA_CPU_NAME=generic
RUN python -m space_dominoes.cli._warm_up
VOLUME /data
EXPOSE 8765
ENTRYPOINT ["space-dominoes", "serve", "--no-browser", "--host", "0.0.0.0", "--site", "/opt/site"]
