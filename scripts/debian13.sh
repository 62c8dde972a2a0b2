# A Debian 13 root for the tests of current toolkits and of Wayland. Source it after common.sh.
# The root is kept in a cache folder and takes about 2 GB. Making it needs root; using it does not.
# shellcheck shell=bash

debian13_root=${DESKHAND_DEBIAN13_ROOT:-$HOME/.cache/deskhand-debian13}

# Installs those of the named packages that the root lacks, and makes the root first if necessary.
need_in_debian13() {
  [[ -d $debian13_root ]] || make_debian_root trixie "$debian13_root"
  local missing
  mapfile -t missing < <(DPKG_ADMINDIR=$debian13_root/var/lib/dpkg missing_packages "$@")
  ((${#missing[@]})) || return 0
  say "Installing in Debian 13: ${missing[*]}"
  as_root bwrap --bind "$debian13_root" / --dev /dev --proc /proc --tmpfs /run \
    --ro-bind /etc/resolv.conf /etc/resolv.conf --ro-bind /etc/hosts /etc/hosts \
    --setenv DEBIAN_FRONTEND noninteractive --setenv LC_ALL C.UTF-8 --unsetenv TMPDIR \
    sh -c 'apt-get -qq update && apt-get -qq install -y "$@" && apt-get clean' sh "${missing[@]}" \
    >/dev/null
}

# exec_in_debian13 COMMAND...: runs the command with the root's programs and libraries. It shares this
# machine's users, processes and /tmp, and sees the project at its usual path.
exec_in_debian13() {
  local name mounts=()
  for name in bin etc lib lib64 sbin usr var; do
    mounts+=(--ro-bind-try "$debian13_root/$name" "/$name")
  done
  exec bwrap "${mounts[@]}" --dev-bind /dev /dev --bind /proc /proc --ro-bind /sys /sys --tmpfs /run \
    --tmpfs /var/tmp --bind /tmp /tmp --bind "${TMPDIR:-/tmp}" "${TMPDIR:-/tmp}" --dir "$HOME" \
    --ro-bind /etc/passwd /etc/passwd --ro-bind /etc/group /etc/group --bind "$PWD" "$PWD" \
    --setenv PATH /usr/bin:/usr/sbin -- "$@"
}
