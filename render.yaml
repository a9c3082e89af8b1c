# A free home for a club: docs/hosts/free.md. It names no health check, since ours would keep the database awake.
services:
  - type: web
    name: space-dominoes
    runtime: docker
    plan: free
    autoDeployTrigger: "off"
    envVars:
      - key: SPACE_DOMINOES_DB
        sync: false
      - key: SPACE_DOMINOES_PASSWORD
        sync: false
      - key: SPACE_DOMINOES_HOSTED
        value: "true"
      - key: PORT
        value: "10000"
