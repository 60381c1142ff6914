#!/usr/bin/env bash
# Times `course`. Run it from the repository, on a quiet machine.
#
#   measure.sh first         from a fresh clone to the first verdict, with no compiler cache
#   measure.sh save [ONLY]   from a save to its verdict in watch mode, and `rustlings run` if installed
#   measure.sh commands      each command of `course` and `book`, and `lab` after a save
#   measure.sh class [N]     grading N (200) different submissions of svm
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
now() { echo $((${EPOCHREALTIME/[.,]/} / 1000)); }
median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

first() {
    local file=perceptron/src/exercises/predict.rs
    export RUSTC_WRAPPER=
    SECONDS=0
    git clone --quiet "$checkout" "$scratch/clone"
    cd "$scratch/clone"
    cargo course new ../work >/dev/null
    echo "$SECONDS s: the workspace is made"
    cd ../work
    cargo course list >/dev/null
    echo "$SECONDS s: watch mode can show the first exercise"
    cp "$checkout/$file" "$file"
    cargo course check perceptron/predict
    echo "$SECONDS s: the first answer has its verdict"
}

wait_for() {
    local line=
    until [[ $line == "$1"* ]]; do read -r -t 600 line <&"${COPROC[0]}"; done
}

save() {
    local work=$checkout/target/measured id file start times
    cargo course "$([ -e "$work" ] && echo update || echo new)" "$work" >/dev/null
    cd "$work"
    for id in $(cargo course list --json | jq -r '.[].id'); do
        file=${id/\//\/src\/exercises\/}.rs
        # While a file quotes its todo!, no showcase runs between the saves.
        { cat "$checkout/$file"; sed -n '/is not written yet/s|^|//|p' ".course/stubs/$id.stub"; } >"$file"
    done
    cargo course check >/dev/null
    coproc target/debug/course
    wait_for "Every exercise"
    for id in $(target/debug/course list --json | jq -r '.[].id' | grep "^${1:-}"); do
        file=${id/\//\/src\/exercises\/}.rs times=
        for _ in 1 2 3 4 5 6; do
            start=$(now)
            sed -i "0,/BEGIN SOLUTION/s//BEGIN SOLUTION\nstd::hint::black_box($RANDOM);/" "$file"
            wait_for Checking
            wait_for "passed   $id"
            times+="$(($(now) - start)) "
        done
        echo "$(tr ' ' '\n' <<<"${times#* }" | grep . | median) ms $id (the first save: ${times%% *} ms)" |
            tee -a "$scratch/times"
    done
    echo q >&"${COPROC[1]}"
    echo "median $(median <"$scratch/times") ms, slowest $(sort -n "$scratch/times" | tail -n 1)"

    command -v rustlings >/dev/null || return 0
    cd "$scratch"
    echo | rustlings init >/dev/null
    cd rustlings
    for _ in $(seq 11); do
        echo "fn main() { println!(\"$RANDOM\"); }" >exercises/00_intro/intro2.rs
        start=$(now)
        rustlings run intro2 >/dev/null
        echo $(($(now) - start))
    done | median | sed 's/.*/rustlings run: median & ms/'
}

timed() {
    local start
    start=$(now)
    "${@:2}" >"$scratch/log" 2>&1 || { cat "$scratch/log"; exit 1; }
    echo "$(($(now) - start)) ms: $1"
}

commands() {
    local file=svm/src/exercises/step.rs chapter
    git clone --quiet "$checkout" "$scratch/clone"
    cd "$scratch/clone"
    timed "course new, with its first build" cargo course new ../first
    timed "course new" cargo course new ../work
    timed "course update" cargo course update ../work
    timed "course solution" cargo course solution svm/step
    timed "course gradescope" cargo course gradescope --only svm --out ../autograder.zip
    timed "course mock, 200 submissions" cargo course mock ../class --only svm --students 200
    timed "course verify svm/hinge, with its first build" cargo course verify svm/hinge
    timed "course verify" cargo course verify
    cd ../work
    timed "course list, with its first build" cargo course list
    timed "course list" cargo course list
    timed "course hint" cargo course hint
    timed "course reset" cargo course reset svm/step
    timed "book check, with its first build" cargo book check
    timed "book check" cargo book check
    for chapter in */exercises.toml; do
        cp "$checkout/${chapter%/*}"/src/exercises/*.rs "${chapter%/*}/src/exercises"
    done
    timed "course check svm/step, with its first build" cargo course check svm/step
    timed "course check, the first time" cargo course check
    timed "course check" cargo course check
    timed "course pack" cargo course pack
    timed "book build, with the figures' first build" cargo book build --out ../site
    timed "lab train iris, with its first build" cargo lab train iris --model svm
    sed -i 's/dual.beta\[i\] += t/dual.beta[i] += 1.0 * t/' "$file"
    timed "book build after a save" cargo book build --out ../site
    timed "lab train iris after a save" cargo lab train iris --model svm
}

class() {
    cargo course mock "$scratch/class" --only svm --students "${1:-200}"
    rm -rf target/course/grade
    SECONDS=0
    cargo course grade "$scratch/class" --only svm --out "$scratch/graded"
    echo "$SECONDS s, with preparing the tests and checking the reference"
}

"$@"
