#!/usr/bin/env bash
# Uses the built packages as their users will: packed, installed by npm, and outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false

step() { printf '\n== %s\n' "$1"; }
fail() { echo "$1" >&2 && exit 1; }
pinned() { node -p "'$1@' + require('$root/package.json').devDependencies['$1']"; }

holds() {
  [ "$(tar -xzOf "$1" "package/$2" | wc -c)" -gt 0 ] || fail "$(basename "$1") lacks $2."
}

# npm can report success and leave a dangling link, so only running the command proves an install.
install_and_demo() {
  local prefix
  prefix=$(mktemp -d "$scratch/prefix-XXXX")
  (cd "$prefix" && npm install -g --prefix "$prefix" "$1")
  mkdir "$prefix/home"
  ln -s "$codex/bin/codex.js" "$prefix/bin/codex"
  (cd "$prefix/home" && env -i HOME="$PWD" PATH="$prefix/bin:$PATH" "$prefix/bin/dragoman" demo) | tee "$prefix/demo.log"
  grep -Eq '^All [0-9]+ scenarios passed' "$prefix/demo.log" || fail "The demo did not pass after installing $1."
}

codex=$(realpath "$root/apps/cli/node_modules/@openai/codex")

step "Turn the changesets into versions, in a clone"
git clone -q "$root" "$scratch/release"
(cd "$scratch/release" && "$root/node_modules/.bin/changeset" version)

step "Pack and lint"
for folder in "$root"/{packages,apps}/*/; do
  [ "$(node -p "require('${folder}package.json').private")" = true ] && continue
  tarball="$scratch/$(basename "$folder").tgz"
  (cd "$folder" && "$root/node_modules/.bin/pnpm" pack --out "$tarball" >/dev/null)
  "$root/node_modules/.bin/publint" --strict "$tarball"
  holds "$tarball" LICENSE
  holds "$tarball" README.md
done
holds "$scratch/cli.tgz" dist/THIRD-PARTY-NOTICES.txt

step "Type-check and run the examples"
cp -R "$root/examples" "$scratch/project"
cd "$scratch/project"
cp "$root/tooling/packaging/consumer.mjs" .
echo '{ "private": true, "type": "module" }' >package.json
printf 'export * as %s from "@dragoman/%s";\n' proxy proxy setup proxy/setup fixtures fixtures >other-types.ts
npm install --engine-strict "$scratch"/{sse,core,proxy,fixtures}.tgz "$(pinned typescript)" "$(pinned @types/node)"
mkdir node_modules/@openai
ln -s "$codex" node_modules/@openai/codex
node_modules/.bin/tsc
node --test --test-reporter=spec consumer.mjs

step "Install the CLI's tarball"
install_and_demo "$scratch/cli.tgz"

step "Install the last commit from a git URL"
install_and_demo "git+file://$root"
