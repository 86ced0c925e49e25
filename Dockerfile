ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN ./dev build

FROM ${BASE}
RUN apt-get update \
 && apt-get install -y --no-install-recommends libgrpc++1.51 libhwy1 libpng16-16 libspdlog1.10 \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /src/build/bin/wayfarer-server /src/build/bin/wayfarer /usr/local/bin/
USER nobody
ENV WAYFARER_LISTEN=0.0.0.0:50051
EXPOSE 50051
ENTRYPOINT ["wayfarer-server"]
