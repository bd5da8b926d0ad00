# `./dev lint`, which sources this file. The quick checks come first.

# Prints those of the files to lint whose paths match a pattern.
linted() { grep -E "$1" <<<"$lint_files" || true; }

lint_python() {
  local flower
  [[ $(linted '\.py$') ]] || return 0
  linted '\.py$' | xargs ruff format --check --quiet
  linted '\.py$' | xargs ruff check --quiet
  flower=$(environment tools/env/flower.yml)
  linted '\.py$' | { grep -v /flower/tests/ || true; } |
    xargs -r mypy --no-error-summary --python-executable "$flower/bin/python"
}

# A script's types depend on its whole project, so tsc checks all of that.
lint_scripts() {
  local pattern='\.(ts|js|mjs|cjs|json|css|html)$'
  [[ $(linted "$pattern") ]] || return 0
  need_node_modules
  linted "$pattern" | xargs node_modules/.bin/biome ci --colors=off --error-on-warnings --no-errors-on-unmatched
  npm_run types
}

lint_kotlin() {
  local jvm
  [[ $(linted '\.kts?$' | grep -v /generated/) ]] || return 0
  jvm=$(environment tools/env/jvm.yml)
  linted '\.kts?$' | grep -v /generated/ | CONDA_PREFIX=$jvm JAVA_HOME=$jvm/lib/jvm xargs "$jvm/bin/ktlint" --relative
}

# Narrows the files to those that differ from the commit in .ci/linted, at which every file passed clang-tidy.
# All stay if the rules have changed since, or if this clone lacks that commit.
keep_changed_files() {
  local base
  base=$(<.ci/linted)
  git diff --quiet "$base" -- .clang-tidy tools/env/tidy.yml 2>/dev/null || return 0
  lint_files=$(git diff --name-only --diff-filter=d "$base" && git ls-files --others --exclude-standard)
}

lint_cpp() {
  local tidy jvm files
  mapfile -t files < <(linted '\.(h|inc|c|cpp)$')
  ((${#files[@]} > 0)) || return 0
  configure_native
  # Windows's sources are checked against MinGW's headers.
  [[ $(uname) != Linux ]] || need_mingw
  tidy=$(environment tools/env/tidy.yml)
  jvm=$(environment tools/env/jvm.yml)
  node tools/tidy.mjs "$tidy" "$native" "$cache/tidy" "-I$root/src" -isystem"$jvm"/lib/jvm/include{,/linux,/darwin} \
    -- "${files[@]}"
}

lint() {
  [[ $conda ]] || die "lint needs $no_conda"
  local path paths=()
  for path in "${@:-$root}"; do
    [[ -e $path ]] || die "there is no file $path"
    paths+=("$(cd "$(dirname "$path")" && pwd)/$(basename "$path")")
  done
  cd "$root"
  lint_files=$(git ls-files --cached --others --exclude-standard -- "${paths[@]}" | grep -vxFf <(git ls-files --deleted))
  linted '\.(h|c|cpp)$' | xargs -r clang-format --dry-run --Werror
  if [[ $(linted '^(include|src|cli|tools)/') ]]; then
    node tools/generate/main.mjs --check
    node tools/layers.mjs
  fi
  lint_scripts
  lint_python
  lint_kotlin
  (($# > 0)) || keep_changed_files
  lint_cpp
}
