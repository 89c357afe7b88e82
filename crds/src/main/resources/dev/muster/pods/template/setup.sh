#!/bin/sh
# Copies the pod's /etc/hosts and the image's users and groups into the working directory, and adds
# the user who runs it. It runs in any image, so it may use only what is built into the shell.
# The arguments are the user's new home, and the paths at which the main container has volumes.
set -eu
new_home=$1
shift
umask 0
lines() { [ ! -r "$1" ] || while IFS= read -r line || [ "$line" ]; do printf '%s\n' "$line"; done <"$1"; }
# A home stays if it can be written, has Python's packages, or is in a volume.
usable() {
  dir=$1
  shift
  for mount; do case $dir/ in "${mount%/}"/*) return 0 ;; esac; done
  [ -d "$dir" ] && [ -w "$dir" ] || [ -d "$dir/.local" ]
}
while read -r key id _; do
  case $key in Uid:) uid=$id ;; Gid:) gid=$id ;; esac
done </proc/self/status
lines /etc/hosts >hosts
lines /etc/passwd | {
  new=muster known=
  while IFS=: read -r name password id group comment home shell; do
    [ "$name" != muster ] || new=muster$uid
    [ "$id" != "$uid" ] || { known=1 && usable "$home" "$@"; } || home=$new_home
    [ ! "$id" ] || printf '%s\n' "$name:$password:$id:$group:$comment:$home:$shell"
  done
  [ "$known" ] || echo "$new:x:$uid:$gid::$new_home:/bin/sh"
} >passwd
lines /etc/group | {
  new=muster known=
  while IFS=: read -r name password id members; do
    [ "$name" != muster ] || new=muster$gid
    [ "$id" != "$gid" ] || known=1
    [ ! "$id" ] || printf '%s\n' "$name:$password:$id:$members"
  done
  [ "$known" ] || echo "$new:x:$gid:"
} >group
