name: space-dominoes

services:
  game:
    build: ..
    command:
      - --public-url=https://${DOMAIN:?Put DOMAIN=cards.example.org in hosting/.env}
      - --trusted-proxy=172.28.0.0/24
    environment:
      SPACE_DOMINOES_PASSWORD: ${SPACE_DOMINOES_PASSWORD:-}
    volumes: [games:/data]
    init: true
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
      GAME: game:8765
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    restart: unless-stopped

networks:
  default:
    # Without it, Docker relays all IPv6 visitors from one address of its own, and they share its limits.
    enable_ipv6: true
    ipam:
      config: [subnet: 172.28.0.0/24, subnet: "fd5d:d0:1::/64"]

volumes:
  games:
  certificates:
