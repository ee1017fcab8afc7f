# shellcheck shell=bash
# Finds the tools that faultline needs, and installs those that are missing. Sourced by the scripts
# at the top of the checkout, which set `root` first.
#
# A need is a function find_NAME, which starts next to no process so that a launch stays quick, and
# a line in each of the tables below. A need without such a function is the name of a command.

tools=${FAULTLINE_TOOLS:-${XDG_DATA_HOME:-$HOME/.local/share}/faultline/tools}
oldest_clang=19
maven_release=3.10.3

# Prints the apt packages for a need, or fails if apt has none.
apt_packages() {
  local version
  case $1 in
    jdk) first_in_apt openjdk-25-jdk-headless temurin-25-jdk ;;
    clang | clang-*)
      version=${1#clang}
      version=$(first_in_apt "clang${version:--$oldest_clang}" clang-{20..30}) || return
      version=${version#clang-}
      echo "clang-$version llvm-$version libclang-rt-$version-dev"
      ;;
    mvn) first_in_apt maven ;;
    bwrap) first_in_apt bubblewrap ;;
    setpriv) first_in_apt util-linux ;;
    ninja) first_in_apt ninja-build ;;
    libtoolize) first_in_apt libtool ;;
    ld.lld) first_in_apt lld ;;
    afl-fuzz) first_in_apt afl++ ;;
    genhtml) first_in_apt lcov ;;
    csmith) first_in_apt csmith && echo libcsmith-dev ;;
    Rscript) first_in_apt r-cran-survival ;;
    chromedriver) first_in_apt chromium-driver ;;
    sbatch) first_in_apt slurm-client ;;
    munged) first_in_apt munge ;;
    ip) first_in_apt iproute2 ;;
    gnuplot) first_in_apt gnuplot-nox ;;
    dpkg-deb) first_in_apt dpkg ;;
    dpkg-source) first_in_apt dpkg-dev ;;
    *) first_in_apt "$1" ;;
  esac
}

conda_packages() {
  case $1 in
    jdk) echo openjdk=25 ;;
    clang) echo {clang,clangxx,compiler-rt,libclang,llvm-tools}="$oldest_clang" ;;
    mvn) echo maven ;;
    bwrap) echo bubblewrap ;;
    setpriv) echo util-linux ;;
    libtoolize) echo libtool ;;
    ld.lld) echo lld ;;
    genhtml) echo lcov ;;
    Rscript) echo r-survival ;;
    clang-* | afl-fuzz | dpkg-* | chrom* | slurm* | sbatch | munged | ip) return 1 ;;
    *) echo "$1" ;;
  esac
}

# Sets `jdk`.
find_jdk() {
  local line
  for jdk in "${JAVA_HOME-}" /usr/lib/jvm/* "$tools/jdk/lib/jvm" ${jdk_on_path-}; do
    [[ -x $jdk/bin/javac && -r $jdk/release ]] || continue
    while read -r line; do
      [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25)) && return
    done <"$jdk/release"
  done
  # Only now is it worth a process to follow the links from PATH.
  [[ ! ${jdk_on_path-} ]] && line=$(type -P javac) && line=$(readlink -f "$line") || return
  jdk_on_path=${line%/bin/javac} find_jdk
}

# Sets `llvm` to the real bin folder of a complete clang, and exports FAULTLINE_CLANG.
find_clang() {
  local clang
  if [[ ${FAULTLINE_CLANG-} ]]; then
    is_complete_clang "$FAULTLINE_CLANG" && return
    die "FAULTLINE_CLANG is $FAULTLINE_CLANG, which is not clang $oldest_clang or newer with" \
      "compiler-rt and the LLVM tools. Correct it or unset it."
  fi
  for clang in clang clang-{19..40} "$tools/clang/bin/clang"; do
    is_complete_clang "$clang" && export FAULTLINE_CLANG=$llvm/clang && return
  done
  return 1
}

is_complete_clang() {
  local file=$1 runtime
  [[ $file == */* ]] || { hash "$file" 2>/dev/null && file=${BASH_CMDS[$1]}; } || return
  [[ -x $file ]] && llvm=$(readlink -f "$file") && llvm=${llvm%/*} || return
  for runtime in "$llvm"/../lib/clang/*/lib/*/libclang_rt.asan*.a; do
    [[ -f $runtime && -x $llvm/llvm-objcopy && $runtime =~ /lib/clang/([0-9]+) ]] &&
      ((BASH_REMATCH[1] >= oldest_clang)) && return
  done
  return 1
}

have() {
  if declare -F "find_$1" >/dev/null; then
    "find_$1"
  else
    hash "$1" 2>/dev/null || { [[ -x $tools/$1/bin/$1 ]] && PATH=$PATH:$tools/$1/bin; }
  fi
}

# require NEED...
require() {
  local need missing=()
  for need; do have "$need" || missing+=("$need"); done
  ((${#missing[@]})) || return 0

  say "setting up: ${missing[*]}"
  install_from_apt "${missing[@]}" >&2
  local unmet=()
  for need in "${missing[@]}"; do
    have "$need" || { install_from_conda "$need" >&2 && have "$need"; } || unmet+=("$need")
  done
  ((${#unmet[@]} == 0)) || give_up "${unmet[@]}"
}

install_from_apt() {
  local sudo=() packages answer
  hash apt-get 2>/dev/null || return 0
  if ((EUID != 0)); then
    hash sudo 2>/dev/null && [[ -t 0 && -t 2 ]] || return 0
    sudo=(sudo)
    packages=$(list apt_packages "$@")
    read -rp "faultline: use sudo to install ${packages:-$*} with apt? [y/N] " answer
    [[ $answer == [yY]* ]] || return 0
  fi
  "${sudo[@]}" apt-get update -qq </dev/null
  read -ra packages <<<"$(list apt_packages "$@")"
  ((${#packages[@]})) || return 0
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${packages[@]}" </dev/null || true
}

# Each need has an environment of its own, so that no two can conflict.
install_from_conda() {
  local client packages
  client=$(type -P micromamba || type -P mamba || type -P conda) || return
  read -ra packages <<<"$(conda_packages "$1")"
  ((${#packages[@]})) || return
  say "installing ${packages[*]} from conda-forge into $tools/$1"
  mkdir -p "$tools"
  flock "$tools" "$client" create --quiet --yes --prefix "$tools/$1" \
    --override-channels --channel conda-forge "${packages[@]}" </dev/null
}

give_up() {
  local need packages cure=
  for need; do
    if packages=$(apt_packages "$need"); then
      [[ $cure == *" $packages"* ]] || cure+=$'\n'"  sudo apt-get install $packages"
    elif packages=$(conda_packages "$need"); then
      cure+=$'\n'"  conda create --prefix '$tools/$need' --channel conda-forge $packages"
    else
      cure+=$'\n'"  (install $need with your package manager)"
    fi
  done
  die "could not install $*. Run this, then try again:$cure"
}

first_in_apt() {
  local package
  for package; do
    [[ $(LC_ALL=C apt-cache policy "^${package//+/[+]}\$" 2>/dev/null) == *"Candidate: "[0-9]* ]] &&
      echo "$package" && return
  done
  return 1
}

# list TABLE NEED...: prints the packages on one line.
list() {
  local need
  for need in "${@:2}"; do "$1" "$need" || true; done | xargs
}

# apt and conda-forge have only a Maven that is too old for the build, so that one fetches the new.
maven() {
  local mvn=mvn own=$tools/apache-maven-$maven_release quietly=(--batch-mode --no-transfer-progress)
  local -x JAVA_HOME=$jdk
  if [[ -x $own/bin/mvn ]] || ! [[ $(mvn --quiet --version) =~ ^(3\.[1-9][0-9]|[4-9]) ]]; then
    mvn=$own/bin/mvn
    [[ -x $mvn ]] || fetch_maven "$own" "${quietly[@]}" >&2 ||
      die "could not fetch Maven $maven_release. Install Maven 3.10 or newer, then try again."
  fi
  "$mvn" "${quietly[@]}" --file "$root/pom.xml" "$@"
}

# fetch_maven FOLDER MAVEN-FLAG...
fetch_maven() (
  say "installing Maven $maven_release into $1"
  mkdir -p "$tools" && draft=$(mktemp -d "$tools/.maven.XXXXXX") && cd "$draft" || exit
  trap 'rm -rf "$draft"' EXIT
  mvn "${@:2}" --quiet --strict-checksums dependency:copy -DoutputDirectory=. \
    -Dartifact="org.apache.maven:apache-maven:$maven_release:tar.gz:bin" </dev/null &&
    tar --extract --file ./*.tar.gz && { mv --no-target-directory "${1##*/}" "$1" || [[ -d $1 ]]; }
)

say() {
  echo "faultline: $*" >&2
}

die() {
  say "$@"
  exit 2
}
