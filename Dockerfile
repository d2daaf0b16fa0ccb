FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN make build && mkdir /data

# SQLite is linked with cgo, so the image needs glibc. This one also has the CA certificates.
FROM gcr.io/distroless/base-debian12:nonroot
COPY --from=build /src/bin/benchwatch /usr/local/bin/benchwatch
COPY --from=build --chown=nonroot:nonroot /data /data
ENV BENCHWATCH_DATA=/data
# A config.yaml that is mounted here is found with no setting, and own boards beside it.
WORKDIR /config
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/benchwatch"]
CMD ["serve", "--listen", ":8080"]
