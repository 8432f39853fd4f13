# One Elasticsearch node for trying licet's server engine:
#
#   docker compose up --wait
#   licet index --reference --index http://127.0.0.1:9200/licenses
#
# It has no password and no TLS, so it is published to this machine only. See docs/engines.md.
services:
  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:9.5.6
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    ports:
      - 127.0.0.1:9200:9200
    volumes:
      - elasticsearch-data:/usr/share/elasticsearch/data
    healthcheck:
      test:
        - CMD
        - curl
        - --silent
        - --fail
        - http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s
      interval: 10s
      timeout: 10s
      retries: 12
      start_period: 30s

volumes:
  elasticsearch-data:
