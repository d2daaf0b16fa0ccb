services:
  benchwatch:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env # tokens and webhook addresses
        required: false
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
      - ./config:/config:ro # config.yaml and your own boards, if you have any
      - ./backups:/backups
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 512m
    stop_grace_period: 20s

volumes:
  data:
