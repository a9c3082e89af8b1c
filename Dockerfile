FROM python:3.13-slim
COPY . /source
RUN /source/hosting/install-package /opt/space-dominoes
RUN useradd --create-home dominoes && install --directory --owner dominoes /data
USER dominoes
ENV PATH=/opt/space-dominoes/bin:$PATH SPACE_DOMINOES_DB=sqlite:////data/tables.db
# The machine code suits the CPU that builds the image. On another kind, the server compiles again by itself.
RUN python -m space_dominoes.cli._warm_up
VOLUME /data
EXPOSE 8765
ENTRYPOINT ["space-dominoes", "serve", "--no-browser", "--host", "0.0.0.0", "--port", "8765"]
