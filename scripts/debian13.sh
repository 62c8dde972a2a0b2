# A Debian 13 root for the tests of current toolkits and of Wayland. Source it after common.sh.
# The root is kept in a cache folder and takes about 2 GB. Making it needs root; using it does not.
# shellcheck shell=bash

debian13_root=${DESKHAND_DEBIAN13_ROOT:-$HOME/.cache/deskhand-debian13}

make_debian13_root() {
  say "Making a Debian 13 root in $debian13_root"
  [[ -n $(apt-get indextargets 'Label: Debian') ]] || refresh_package_lists
  local mirror
  # shellcheck disable=SC2016  # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  mkdir -p "$(dirname "$debian13_root")"
  # An interrupted run leaves the partial root, which has the only name that this removes.
  as_root rm -rf --one-file-system "$debian13_root.partial"
  as_root mmdebstrap --quiet --mode=root --variant=apt \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
    --aptopt='APT::Install-Recommends "false"' --aptopt='APT::Sandbox::User "root"' \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/'{doc,help,man,locale,wallpapers}'/*' \
    trixie "$debian13_root.partial" "deb $mirror trixie main"
  printf '#!/bin/sh\nexit 101\n' | as_root install /dev/stdin "$debian13_root.partial/usr/sbin/policy-rc.d"
  as_root mv -T "$debian13_root.partial" "$debian13_root"
}

# Installs those of the named packages that the root lacks, and makes the root first if necessary.
need_in_debian13() {
  [[ -d $debian13_root ]] || make_debian13_root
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
