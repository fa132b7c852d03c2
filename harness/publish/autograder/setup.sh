#!/usr/bin/env bash
# Written by `testfest publish`. Gradescope runs it once, as root, to make the autograder's image.
set -euo pipefail
cd /autograder/source

read -ra packages <<<'@PACKAGES@'
for need in @NEEDS@ make:make; do
    command -v "${need%%:*}" >/dev/null || packages+=("${need#*:}")
done
export DEBIAN_FRONTEND=noninteractive
if ((${#packages[@]})); then
    apt-get update
    apt-get install -y --no-install-recommends "${packages[@]}"
fi

# Not every way of unpacking a zip keeps the run bits.
xargs -0 chmod +x -- <runnable
./testfest --version

id testfest-student >/dev/null 2>&1 ||
    useradd --system --user-group --no-create-home --shell /usr/sbin/nologin testfest-student

if [[ -f course-setup.sh ]]; then
    bash -e course-setup.sh
fi

chmod 700 /autograder /autograder/source
