#!/bin/sh
# Runs the installed Maven if it is 3.8.7 or later, and otherwise a pinned release from Apache's archive.
set -eu

version=3.9.11
sha512=bcfe4fe305c962ace56ac7b5fc7a08b87d5abd8b7e89027ab251069faebee516b0ded8961445d6d91ec1985dfe30f8153268843c89aa392733d1a3ec956c9978
url=${MVNW_DOWNLOAD_URL:-https://archive.apache.org/dist/maven/maven-3/$version/binaries/apache-maven-$version-bin.tar.gz}
cache=${XDG_CACHE_HOME:-${HOME:-.}/.cache}/semel
pinned=$cache/apache-maven-$version

fail() {
  echo "mvnw: $1" >&2
  exit 1
}

installed_is_recent() {
  mvn --batch-mode --version 2>/dev/null | sed -n 's/.*Apache Maven \([0-9][0-9.]*\).*/\1/p' |
    awk -F. '$1 * 1000000 + $2 * 1000 + $3 >= 3008007 { recent = 1 } END { exit !recent }'
}

download() {
  mkdir -p "$cache"
  work=$(mktemp -d "$cache/download.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  echo "mvnw: downloading Maven $version" >&2
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --output "$work/maven.tar.gz" "$url"
  else
    wget -q -O "$work/maven.tar.gz" "$url"
  fi || fail "cannot download $url. Install Maven 3.8.7 or later, or set MVNW_DOWNLOAD_URL to a copy of that file."
  actual=$( (sha512sum || shasum -a 512) <"$work/maven.tar.gz" 2>/dev/null)
  [ "${actual%% *}" = "$sha512" ] || fail "$url is not Maven $version: its checksum differs."
  tar -xzf "$work/maven.tar.gz" -C "$work"
  [ -d "$pinned" ] || mv "$work/apache-maven-$version" "$pinned"
}

JAVA_HOME=$(sh "$(dirname "$0")/launcher/src/main/sh/find-jdk" 17)
export JAVA_HOME

if installed_is_recent; then
  exec mvn "$@"
fi
[ -d "$pinned" ] || (download)
exec "$pinned/bin/mvn" "$@"
