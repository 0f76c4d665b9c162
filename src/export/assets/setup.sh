#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

chmod +x bin/*
chmod go-rwx course
# Stops the build, with the cause, if this judge cannot run here at all.
bin/loader --library-path lib bin/judge --version

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
while read -r package; do
  [[ -n $package ]] || continue
  apt-get install --yes -qq --no-install-recommends "$package" </dev/null ||
    echo "WARNING: $package was not installed. Submissions that need it cannot be judged." >&2
done <packages.txt
