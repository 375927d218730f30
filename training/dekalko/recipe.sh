#!/usr/bin/env bash
# Trains a built-in guesser again, into OUT/guesser: training/dekalko/recipe.sh DATA OUT [shipped|large]
# DATA holds quickdraw/ and caltech101/. It needs npm, and Debian's
# openclipart-png, fonts-symbola, wordnet-base and unicode-cldr-core. After a kill, run it again.
set -euo pipefail
data=$1 out=$2 model=${3:-shipped}

plain_sets=(mdi ph tabler lucide lucide-lab fa6-solid healthicons hugeicons mingcute icon-park)
rich_sets=(game-icons noto noto-v1 fxemoji fluent-emoji-flat twemoji emojione streamline-emojis emojione-monotone)
sets=("${plain_sets[@]}" "${rich_sets[@]}" fluent-emoji-high-contrast)
icons=$out/icons/node_modules/@iconify-json
[ -d "$icons" ] || npm install --silent --prefix "$out/icons" "${sets[@]/#/@iconify-json/}"

if [ "$model" = large ]; then
  large=(
    "$data/quickdraw/train-0.ndjson.gz" --words /usr/share/wordnet
    --pictures "$data/caltech101" --pictures /usr/share/fonts/truetype/ancient-scripts/Symbola_hint.ttf
    "${rich_sets[@]/#/--pictures=$icons/}" --pictures "$icons/fluent-emoji-high-contrast"
    "${plain_sets[@]/#/--pictures=$icons/}" --pictures /usr/share/openclipart/png
  )
  # It goes on from the shipped adapter, which had these steps with seed 0.
  [ -f "$out/adapter/emptyseat.json" ] ||
    emptyseat train dekalko "${large[@]}" --out "$out/adapter" --from large --steps 520 --batch 32 --seed 1
  exec emptyseat train dekalko "${large[@]}" --out "$out/guesser" --from "$out/adapter" --blend \
    --validation "$data/quickdraw/validation"
fi

common=(
  --pictures "$data/caltech101"
  --pictures /usr/share/fonts/truetype/ancient-scripts/Symbola_hint.ttf
  "${plain_sets[@]/#/--pictures=$icons/}"
  --words /usr/share/wordnet
  --words /usr/share/unicode/cldr/common/annotations
  --validation "$data/quickdraw/validation"
  --batch 256
)

# The short first stage never sees 30 labels, so that labels never trained on can be measured.
[ -f "$out/first/open_clip_model.safetensors" ] ||
  emptyseat train dekalko "$data/quickdraw/train-0.ndjson.gz" --out "$out/first" --from scratch "${common[@]}" \
    --leave-out "$(dirname "$0")/unseen_labels.txt" --minutes 10 --rate 0.014 --small 0.8
emptyseat train dekalko "$data/quickdraw/train" --out "$out/guesser" --from "$out/first" "${common[@]}" \
  "${rich_sets[@]/#/--pictures=$icons/}" --pictures /usr/share/openclipart/png \
  --minutes 80 --rate 0.012 --small 0.75 --seed 1
