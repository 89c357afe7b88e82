# shellcheck shell=sh
# Cleans up after a Muster agent that is killed. $1 is in the environment of the job's processes,
# and $2 begins the names of its shared memory. The agent writes "add GROUP" and "drop GROUP".
trap '' HUP INT TERM
groups=''
while read -r verb group; do
  case $verb in
    add) groups="$groups $group" && unset "gone$group" ;;
    drop) eval "gone$group=1" ;;
  esac
done
for group in $groups; do eval "[ \"\$gone$group\" ]" || kill -s KILL -- "-$group"; done
for _ in 1 2 3 4 5; do
  files=$(grep -lsF -e "$1" /proc/[0-9]*/environ)
  [ -n "$files" ] || break
  for file in $files; do
    pid=${file#/proc/}
    kill -s KILL "${pid%/environ}"
  done
done
rm -rf -- "$2"*
