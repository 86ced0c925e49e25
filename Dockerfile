# Debian 12's gRPC has unfixed faults, so the image takes a current one from conda-forge. To build
# on other bases, BUILD_BASE needs micromamba and RUN_BASE needs glibc and bash.
ARG BUILD_BASE=mambaorg/micromamba:2-debian12-slim
ARG RUN_BASE=debian:12-slim

FROM ${BUILD_BASE} AS build
USER root
RUN apt-get update && apt-get install -y --no-install-recommends grpc-proto
# The libraries lie where they will lie at run time, so the programs find them there.
RUN micromamba create -qy -p /opt/wayfarer -c conda-forge 'libgrpc>=1.83' cli11 libhwy libpng libpq \
      libsqlite nlohmann_json openssl prometheus-cpp pugixml spdlog zlib zstd \
 && micromamba create -qy -p /opt/tools -c conda-forge cmake gxx ninja pkg-config
WORKDIR /src
COPY CMakeLists.txt ./
COPY deploy deploy
COPY proto proto
COPY core core
COPY server server
COPY clients clients
RUN export PATH=/opt/tools/bin:/opt/tools/$(uname -m)-conda-linux-gnu/bin:$PATH \
 && cmake -B build -G Ninja -DCMAKE_UNITY_BUILD=ON -DWAYFARER_TESTS=OFF \
      -DCMAKE_PREFIX_PATH=/opt/wayfarer -DCMAKE_EXE_LINKER_FLAGS="-s -Wl,--as-needed" \
 && ninja -C build -k 0 -j "$(nproc)" wayfarer wayfarer-server
# Only the libraries that the programs load go into the image.
RUN mkdir -p /image/opt/wayfarer/lib /image/usr/local/bin \
 && cp build/bin/wayfarer build/bin/wayfarer-server /image/usr/local/bin \
 && ldd build/bin/* | grep -o '/opt/[^ ]*' | sort -u | xargs cp -Lt /image/opt/wayfarer/lib

FROM ${RUN_BASE}
COPY --from=build /image /
COPY deploy/health-check /usr/local/bin/
RUN useradd --uid 10001 --no-create-home wayfarer && install -d -o wayfarer /data
USER 10001
WORKDIR /data
VOLUME /data
# The server refuses this address until it is given a token, a client CA or --anonymous.
ENV WAYFARER_LISTEN=0.0.0.0:50051 \
    WAYFARER_METRICS_LISTEN=0.0.0.0:9464 \
    WAYFARER_STORE=/data/wayfarer.db \
    WAYFARER_LOG_FORMAT=json
EXPOSE 50051 9464
HEALTHCHECK --interval=10s --timeout=3s --start-period=5m CMD ["health-check"]
ENTRYPOINT ["wayfarer-server"]
