FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /api ./cmd/api
RUN mkdir /empty

FROM scratch
# rediss:// needs the certificate authorities.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /api /api
# For the file store, and for backups on a volume of their own. A new volume takes its owner from the folder that it covers.
COPY --from=build --chown=65532:65532 /empty /data
COPY --from=build --chown=65532:65532 /empty /backups
USER 65532:65532
# With PORT set, the server listens on every interface.
ENV PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["/api", "-healthcheck"]
ENTRYPOINT ["/api"]
