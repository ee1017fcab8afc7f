# shellcheck shell=bash
# The files of an installed faultline. Links among them are relative, so the tree can be moved.

commands=(faultline faultline-cc faultline-c++)
bash_completion=share/bash-completion/completions/faultline
zsh_completion=share/zsh/site-functions/_faultline

# All that is faultline's below a prefix.
# shellcheck disable=SC2034 # For the scripts that source this one.
parts=(lib/faultline share/doc/faultline "$bash_completion" "$zsh_completion" "${commands[@]/#/bin/}")

# lay_out FOLDER: builds the checkout and fills a new folder. Sets `version`.
lay_out() {
  local own=$1/lib/faultline built=$root/target/launcher part name modules
  require jdk
  version=$("$root/faultline" --version)
  version=${version#faultline }
  for part in "${parts[@]}"; do mkdir -p "$1/${part%/*}"; done
  mkdir "$own" "$1/share/doc/faultline"

  # The compilers find the shim and the harness where a checkout has them.
  (cd "$root" && cp -R --parents faultline-cc scripts/{setup.sh,jvm.sh,layout.sh,install} \
    runtime/harness.c src/main/resources/faultline/toolchain/shim "$own")
  cp "$built"/{faultline.jar,help.txt} "$own"
  cp "$root/scripts/installed-launcher" "$own/faultline"
  ln -s faultline-cc "$own/faultline-c++"
  for name in "${commands[@]}"; do ln -s "../lib/faultline/$name" "$1/bin/$name"; done

  say "linking a Java runtime"
  modules=$("$jdk/bin/jdeps" --print-module-deps --ignore-missing-deps --multi-release base \
    "$own/faultline.jar")
  modules+=,jdk.unsupported # Signals are handled through reflection, which jdeps does not see.
  "$jdk/bin/jlink" --add-modules "$modules" --no-header-files --no-man-pages --output "$own/java"
  "$own/java/bin/java" -Xshare:dump -Xlog:disable # The base of every class archive.

  "$root/faultline" completion bash >"$1/$bash_completion"
  "$root/faultline" completion zsh >"$1/$zsh_completion"
  cp -R "$root"/{README.md,LICENSE,docs} "$1/share/doc/faultline"
  chmod -R u+w,go-w,a+rX "$1"
}
