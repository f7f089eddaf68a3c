#!/usr/bin/env bash
# Installs what the tests need beside Python packages: Debian's packages, and into .servers
# conda-forge's MySQL and SeaweedFS. Without micromamba, MariaDB stands in for MySQL.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(gcc pkg-config libmariadb-dev fonts-urw-base35 chromium tesseract-ocr-{deu,eng,frk,osd})
if command -v micromamba >/dev/null; then
  [ -x .servers/bin/mysqld ] && [ -x .servers/bin/weed ] ||
    micromamba create --yes --quiet --prefix "$PWD/.servers" --channel conda-forge \
      mysql-server seaweedfs
else
  # The -core package starts no service.
  packages+=(mariadb-server-core)
fi

if ! command -v apt-get >/dev/null; then
  echo "There is no apt-get here. The tests need the likes of: ${packages[*]}" >&2
  exit 0
fi
missing=()
for package in "${packages[@]}"; do
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
    missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi
