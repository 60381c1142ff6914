#!/usr/bin/env bash
# `cargo install --git` gives a `course` and a `lab` that work once their source is gone, and so
# does the release archive, which is made of them. The student's side compiles on other systems.
set -euo pipefail

command -v bwrap >/dev/null || { apt-get update --quiet && apt-get install --yes --quiet bubblewrap; }
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

origin=$scratch/installed-$$
git init --quiet "$origin"
git ls-files -z | xargs -0 cp --parents -t "$origin"
git -C "$origin" add --all
git -C "$origin" -c user.name=CI -c user.email=ci@example.invalid commit --quiet --message=Install
archive=$(.ci/release "file://$origin")
rm -rf "$origin" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"installed-$$"-*

support/course/scripts/share-builds.sh "$scratch"
mkdir "$scratch/bin" "$scratch/elsewhere"
tar -xzf "$archive" -C "$scratch/bin" --strip-components=1
cd "$scratch/elsewhere"
export PATH=$scratch/bin:$PATH XDG_CACHE_HOME=$scratch/cache

lab train iris --model svm --out model.json
lab predict model.json iris | grep --count setosa

file=perceptron/src/exercises/predict.rs
course new work --only perceptron/predict
rm work/book/src/perceptron/predict.md
course update work | grep 'added.*predict.md'
course solution perceptron/predict >"work/$file"
(cd work && course pack --out ../class/ann.zip)
CARGO_TARGET_DIR=$scratch/target course grade class --only perceptron/predict --out graded
grep --line-regexp 'ann,1,1,1' graded/grades.csv

# The student's workspace, with its tests, and the `course` that makes one.
for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    RUSTC=$("$checkout/.ci/rustc-for" "$target")
    export RUSTC RUSTFLAGS=-Dwarnings CARGO_TARGET_DIR=$checkout/target/cross
    (cd work && cargo check --quiet --target "$target" --workspace --all-targets)
    (cd "$checkout" && cargo check --quiet --target "$target" --package course)
    echo "The student's side compiles for $target."
done
